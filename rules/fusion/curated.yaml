description: Only forms that a careful editor accepts, and more of them where the meaning is safe.
extends: paper
drop: "*"

clusters:
  conjunction: [$conjunction, in addition]
  comparison: [$comparison, though, even though, nonetheless, even so, whereas, on the other hand]
  instantiation: [for example, for instance]
  similarity: [similarly, likewise]
  synchrony: [meanwhile, in the meantime]
  confirmation: [in fact, indeed]

classes:
  contrast_words: [but, yet, however, although, though, nevertheless, nonetheless, whereas, while,
    whilst, despite, on the other hand]
  # With one of these on the left, the connective may join clauses inside a larger one.
  embedders: [that, if, because, when, whether, since, unless, which, who, where, said, says, thinks,
    thought, believes, believed, not only, not just, ";", ":", "--"]
  # What follows the connective is no clause of its own if it starts like this.
  not_a_subject: [$coordinators, $auxiliaries, $irregular_pasts, $present_verbs, which, who, whose, whom,
    not, only, also, rather, instead, never, to, with, without, by, for, because, from, even, just,
    then, later, still, now, "*ed", "*ing", "*ly", "--", "(", "-", ":", "..."]
  not_a_plain_start: [$coordinators, $subordinators, $prepositions, $sentence_adverbs, $wh_words,
    $auxiliaries, "*ed", "*ing", "*ly", born, known, given]
  negations: [not, "n't", never, "no", nobody, nothing, none, neither, nor, hardly, cannot]
  pointers: [he, she, it, they, him, her, them, his, its, their, this, that, these, those, such, so, there, then,
    other, another, same, both, latter, former, one]
  # What holds in spite of something.
  persistence: [remained, continue, continues, continued, managed, persisted, survived, kept]

rules:
  - id: however-opening
    when:
      type: PAIR_CONN
      connective: [however, but, yet, nevertheless, still, nonetheless, on the other hand]
      right_has: finite_verbs
    unless:
      - &broken_opening
        right_starts: [$compound_ends, $auxiliaries, again, another, much, many, "-", "--", "...", ":", oh, hey]
      - &no_matter_how {after: none, right_starts: [$degree_phrases, "for the * ,", "for * ,"]}
      - right_has: [however]
      - left_has: [however, on the one hand, on one hand]
      - right_shorter_than: 5
      - right_has: ["?"]
      - right_starts: [then, also, not, never, only, even, now]
    rewrite: &adverb_opens "{left} . {Marker} , {right}"
    markers: [however]
    examples:
      - gold: "The oven was old . [But] the loaf rose very well ."
        gives: "The oven was old . However , the loaf rose very well ."
        never: "The oven was old . Although , the loaf rose very well ."

  - id: but-opening
    when: {type: PAIR_CONN, connective: [however, but, yet, nevertheless, still, nonetheless]}
    unless:
      - *broken_opening
      - *no_matter_how
      - text_has: [but]
    rewrite: "{left} . {Marker} {right}"
    markers: [but]
    examples:
      - gold: "The oven was old . [However] , the loaf rose well ."
        gives: "The oven was old . But the loaf rose well ."
        never: "The oven was old . But , the loaf rose well ."

  - id: concession-opening
    note: These say `in spite of that`, which a plain `however` or `but` need not mean.
    when: {type: PAIR_CONN, connective: [yet, nevertheless, still, nonetheless]}
    unless:
      - *broken_opening
      - text_has: [nevertheless, nonetheless]
    rewrite: *adverb_opens
    markers: [nevertheless, nonetheless, even so]
    examples:
      - gold: "The oven was old . [Still] , the loaf rose well ."
        gives: "The oven was old . Nevertheless , the loaf rose well ."

  - id: yet-opening
    when: {type: PAIR_CONN, connective: [however, but, nevertheless, still, nonetheless], right_has: [$negations, $persistence, still]}
    unless:
      - *broken_opening
      - *no_matter_how
      - text_has: [yet]
      - left_has: contrast_words
      - right_starts: [$subordinators, $sentence_adverbs]
    rewrite: "{left} . {Marker} {right}"
    markers: [yet]
    examples:
      - gold: "The oven was old . [However] , it never failed ."
        gives: "The oven was old . Yet it never failed ."

  - id: however-to-nevertheless
    when: {type: PAIR_CONN, connective: [however, but], clause_has: persistence}
    unless:
      - *broken_opening
      - *no_matter_how
      - text_has: [nevertheless, nonetheless]
      - clause_has: negations
      - right_starts: subordinators
    rewrite: *adverb_opens
    markers: [nevertheless]
    examples:
      - gold: "The oven was old . [However] , the baker continued to use it ."
        gives: "The oven was old . Nevertheless , the baker continued to use it ."
      - gold: "The north is wet . [However] , the south is dry ."
        never: "The north is wet . Nevertheless , the south is dry ."

  - id: contrast-merge
    when:
      type: PAIR_CONN
      connective: [however, but, yet]
      text_shorter_than: 40
      left_has: finite_verbs
    unless:
      - *broken_opening
      - *no_matter_how
      - text_has: [$contrast_words, ";", ":"]
      - left_has: [that, if, because, whether, ", and", ", so"]
      - right_has: [",", ", and"]
    rewrite: &joined "{left} , {marker} {right}"
    markers: [but]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "The ferry runs daily and is cheap . [However] , it stops in January ."
        gives: "The ferry runs daily and is cheap , but it stops in January ."
        never: "The ferry runs daily and is cheap , however it stops in January ."

  - id: however-to-front
    when: {type: PAIR_CONN, position: medial, connective: [however], before: none, after: none, lead_shorter_than: 6}
    unless:
      - lead_has: [$coordinators, $subordinators, $reporting_verbs, that, ","]
      - lead_starts: not_a_plain_start
      - right_starts: [$prepositions, much, many]
    rewrite: &to_front "{left} . {Marker} , {lead} {right}"
    examples:
      - gold: "The bridge was shut . The race [however] went ahead ."
        gives: "The bridge was shut . However , the race went ahead ."

  - id: parenthetical-however-to-front
    when: {type: PAIR_CONN, position: medial, connective: [however], before: comma, after: comma, lead_shorter_than: 6}
    unless:
      - lead_has: [$coordinators, $subordinators, $reporting_verbs, that, ","]
      - lead_starts: not_a_plain_start
      - right_starts: [$prepositions, $wh_words, $subordinators, $determiners, $subject_pronouns, "*ing"]
    rewrite: *to_front
    examples:
      - gold: "The bridge was shut . The race , [however] , went ahead ."
        gives: "The bridge was shut . However , the race went ahead ."

  - id: contrast-split
    when: &two_clauses
      type: [SINGLE_S_COORD, SINGLE_CONN_INNER]
      connective: [but, yet, however]
      left_has: finite_verbs
      right_has: finite_verbs
    unless: &not_two_main_clauses
      - left_has: [$embedders, $contrast_words]
      - left_ends: [$coordinators, $prepositions, $auxiliaries, nothing, anything, everything, all, help]
      - left_starts: [$coordinators, $subordinators]
      - left_shorter_than: 4
      - right_starts: [$not_a_subject, $compound_ends]
      - right_has: [however, nevertheless, instead]
      - &not_x_but_y {left_has: [not, "n't", no, never], right_starts: [a, an, the], right_has: [that, which, who]}
      - right_shorter_than: 5
    rewrite: *adverb_opens
    markers: [however]
    becomes: PAIR_CONN
    examples:
      - gold: "The road was icy , [but] the bus left on time ."
        gives: "The road was icy . However , the bus left on time ."
      - gold: "She agreed to come , [but] only if it was dry ."
        never: "She agreed to come . However , only if it was dry ."

  - id: contrast-semicolon
    when: {<<: *two_clauses, left_shorter_than: 20, text_shorter_than: 35}
    unless: *not_two_main_clauses
    rewrite: "{left} ; {marker} , {right}"
    markers: [however]
    becomes: SINGLE_CONN_INNER
    examples:
      - gold: "The road was icy , [but] the bus left on time ."
        gives: "The road was icy ; however , the bus left on time ."

  - id: contrast-coordination
    note: It also mends a gold that splices two clauses with `however`.
    when: *two_clauses
    unless: *not_two_main_clauses
    rewrite: *joined
    markers: [but]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "The road was icy , [however] the bus left on time ."
        type: SINGLE_CONN_INNER
        gives: "The road was icy , but the bus left on time ."
        never: "The road was icy , nevertheless the bus left on time ."

  - id: fronted-although
    note: Table 13 of the paper.
    when: {<<: *two_clauses, left_shorter_than: 25}
    unless:
      - left_has: [$embedders, $contrast_words, ",", then, also, sorry]
      - left_ends: [$coordinators, $prepositions, $auxiliaries, nothing, anything, everything, all, help]
      - left_starts: not_a_plain_start
      - left_shorter_than: 4
      - right_starts: [$not_a_subject, $compound_ends, $subordinators, $prepositions]
      - right_has: [$contrast_words, instead, "!"]
      - *not_x_but_y
      - right_shorter_than: 5
    rewrite: "{Marker} {left} , {right}"
    markers: [although]
    becomes: SINGLE_CONN_START
    examples:
      - gold: "The road was icy , [but] the bus left on time ."
        gives: "Although the road was icy , the bus left on time ."
      - gold: "New Zealand was ahead at noon , [but] the match was drawn ."
        gives: "Although New Zealand was ahead at noon , the match was drawn ."
        never: "Although new Zealand was ahead at noon , the match was drawn ."

  - id: although-to-though
    when: {type: SINGLE_CONN_INNER, connective: [although], after: none}
    unless:
      - text_has: [though]
      - left_shorter_than: 4
      - left_ends: [$coordinators, that]
    rewrite: &swapped "{left} {before} {marker} {right}"
    markers: [though]
    examples:
      - gold: "The whole lake froze [although] the winter was mild ."
        gives: "The whole lake froze though the winter was mild ."

  - id: afterthought-to-but
    note: After a comma, `although` adds a qualification, as `but` does.
    when: &afterthought {<<: *two_clauses, type: SINGLE_CONN_INNER, connective: [although], before: comma}
    unless: *not_two_main_clauses
    rewrite: *joined
    markers: [but]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "The ferry is never late , [although] it is often full ."
        gives: "The ferry is never late , but it is often full ."

  - id: afterthought-split
    when: *afterthought
    unless: *not_two_main_clauses
    rewrite: *adverb_opens
    markers: [however]
    becomes: PAIR_CONN
    examples:
      - gold: "The ferry is never late , [although] it is often full ."
        gives: "The ferry is never late . However , it is often full ."
      - gold: "He was my colleague there , [although] a junior one ."
        never: "He was my colleague there . However , a junior one ."

  - id: whereas-to-while
    when: {type: SINGLE_CONN_INNER, connective: [whereas], before: comma, after: none}
    unless: {text_has: [while]}
    rewrite: *swapped
    markers: [while]
    examples:
      - gold: "The north is wet , [whereas] the south is dry ."
        gives: "The north is wet , while the south is dry ."

  - id: while-to-whereas
    note: Two lasting states can only be in contrast.
    when: {type: SINGLE_CONN_INNER, connective: [while], before: comma, after: none, left_has: &states [is, are, has, have, was, were],
      clause_has: *states}
    unless: [{text_has: [whereas, also]}, {clause_has: ["*ing"]}, {right_starts: not_a_subject}]
    rewrite: *swapped
    markers: [whereas]
    examples:
      - gold: "The north is wet , [while] the south is dry ."
        gives: "The north is wet , whereas the south is dry ."

  - id: verb-phrase-but
    when: {type: SINGLE_VP_COORD, connective: [but, yet], before: [none, comma], after: none}
    unless:
      - left_has: [",", but, not only, not just]
      - left_ends: [$coordinators, nothing, anything, all, help]
      - left_shorter_than: 5
    rewrite: ["{left} , {marker} {right}", "{left} {marker} {right}"]
    markers: [but]
    examples:
      - gold: "The old driver slowed down [yet] kept going ."
        gives: "The old driver slowed down , but kept going ."
        never: "The old driver slowed down although kept going ."

  - id: forward-though
    when: {type: SINGLE_CONN_START, connective: [although]}
    unless: {text_has: [though]}
    rewrite: "{Marker} {left} , {right}"
    markers: [though]
    examples:
      - gold: "[Although] small , the shop stocks everything ."
        gives: "Though small , the shop stocks everything ."

  - id: forward-to-coordination
    note: Table 18 of the paper.
    when: &forward {type: SINGLE_CONN_START, connective: [although], left_has: finite_verbs}
    unless: &not_forward_clauses
      - left_starts: [$not_a_plain_start, a, an, no longer, little, "* *ing"]
      - left_has: [$contrast_words]
      - left_shorter_than: 4
      - right_starts: [$not_a_subject, $compound_ends, including, such as]
      - right_has: [$contrast_words]
    rewrite: *joined
    markers: [but]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "[Although] the shop is small , it stocks everything ."
        gives: "The shop is small , but it stocks everything ."
      - gold: "[Although] a respected local baker , she never won a prize ."
        never: "A respected local baker , but she never won a prize ."

  - id: forward-split
    when: *forward
    unless: *not_forward_clauses
    rewrite: *adverb_opens
    markers: [however]
    becomes: PAIR_CONN
    examples:
      - gold: "[Although] the shop is small , it stocks everything ."
        gives: "The shop is small . However , it stocks everything ."

  - id: result-opening
    when: {type: PAIR_CONN, connective: [as a result, consequently]}
    unless: &not_a_result
      - right_starts: [$compound_ends, $auxiliaries, far, of, why, began, "*ing"]
      - {after: none, right_starts: not_a_consequence}
      - text_has: [result, consequently, therefore, thus, hence]
      - right_shorter_than: 5
    rewrite: *adverb_opens
    markers: [as a result, consequently, as a consequence]
    examples:
      - gold: "The pump failed . [As a result] , the whole cellar flooded ."
        gives: "The pump failed . Consequently , the whole cellar flooded ."
        never: "The pump failed , hence the whole cellar flooded ."

  - id: inference-opening
    when: {type: PAIR_CONN, connective: [therefore, thus, hence, consequently], right_has: finite_verbs}
    unless: *not_a_result
    rewrite: *adverb_opens
    markers: [therefore, thus, consequently]
    examples:
      - gold: "The pump failed . [Hence] the whole cellar flooded ."
        gives: "The pump failed . Therefore , the whole cellar flooded ."

  - id: cause-merge
    when:
      type: PAIR_CONN
      connective: [therefore, hence, consequently, as a result]
      text_shorter_than: 35
      left_has: finite_verbs
      right_has: finite_verbs
    unless:
      - right_starts: [$not_a_subject, $not_a_consequence]
      - text_has: [so, but, because, however, although, ";", ":"]
      - left_has: [$embedders, ","]
      - right_has: [","]
    rewrite: *joined
    markers: [so]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "The pump failed . [Therefore] , the cellar flooded ."
        gives: "The pump failed , so the cellar flooded ."

  - id: cause-medial
    when: {type: PAIR_CONN, position: medial, connective: [therefore, hence, consequently], before: none, after: none}
    unless: [{text_has: [thus]}, {right_starts: auxiliaries}]
    rewrite: &in_place "{left} . {lead} {before} {marker} {after} {right}"
    markers: [therefore, thus]
    examples:
      - gold: "The pump failed . We [therefore] left early ."
        gives: "The pump failed . We thus left early ."

  - id: cause-to-front
    when: {type: PAIR_CONN, position: medial, connective: [therefore, hence, consequently], before: none, after: none}
    unless:
      - lead_has: [$coordinators, $subordinators, $reporting_verbs, that, ","]
      - lead_starts: not_a_plain_start
    rewrite: *to_front
    markers: [therefore, consequently]
    examples:
      - gold: "The pump failed . We [therefore] left early ."
        gives: "The pump failed . Therefore , we left early ."

  - id: addition-opening
    when: {type: PAIR_CONN, connective: [furthermore, moreover, additionally, plus, in addition]}
    unless:
      - right_starts: [$compound_ends, $auxiliaries, to]
      - text_has: [furthermore, moreover, additionally, addition, additional]
    rewrite: *adverb_opens
    markers: [furthermore, moreover, additionally, in addition]
    examples:
      - gold: "The flat is bright . [Plus] , the rent is low ."
        gives: "The flat is bright . In addition , the rent is low ."

  - id: addition-merge
    when:
      type: PAIR_CONN
      connective: [furthermore, moreover, additionally, plus]
      text_shorter_than: 30
      left_has: finite_verbs
    unless:
      - right_starts: [$not_a_subject, $compound_ends]
      - text_has: [and, but, ";", ":"]
      - left_has: [","]
      - right_has: [","]
    rewrite: *joined
    markers: [and]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "The flat is bright . [Plus] , the rent is low ."
        gives: "The flat is bright , and the rent is low ."

  - id: example-opening
    when: {type: PAIR_CONN, connective: instantiation}
    rewrite: *adverb_opens
    markers: instantiation
    examples:
      - gold: "Some birds stay all winter . [For example] , robins do ."
        gives: "Some birds stay all winter . For instance , robins do ."

  - id: example-medial
    when: {type: PAIR_CONN, position: medial, connective: instantiation}
    rewrite: *in_place
    markers: instantiation
    examples:
      - gold: "Some birds stay . Robins , [for instance] , never leave ."
        gives: "Some birds stay . Robins , for example , never leave ."

  - id: example-inside
    when: {type: SINGLE_CONN_INNER, connective: instantiation}
    rewrite: "{left} {before} {marker} {after} {right}"
    markers: instantiation
    examples:
      - gold: "Some birds stay all winter ; [for example] , robins do ."
        gives: "Some birds stay all winter ; for instance , robins do ."

  - id: similarity-opening
    when: {type: PAIR_CONN, connective: similarity, after: comma}
    rewrite: *adverb_opens
    markers: similarity
    examples:
      - gold: "Rents rose in May . [Similarly] , fares went up ."
        gives: "Rents rose in May . Likewise , fares went up ."

  - id: optional-comma
    note: Between two clauses of some length, writers set it or leave it out.
    when: {type: SINGLE_S_COORD, connective: [and, but], before: [none, comma], after: none}
    unless:
      - left_shorter_than: 5
      - right_shorter_than: 5
      - left_ends: [$coordinators, $prepositions, nothing, anything, all, help]
      - {before: comma, left_has: [","]}  # it may close an aside, or end a list
      - {before: comma, connective: [and], left_has: [and]}
      - {before: comma, right_starts: [$subordinators, $prepositions]}
      - right_starts: wh_words
      - {before: none, left_has: [between, both, that]}
    rewrite: &either_way ["{left} , {marker} {right}", "{left} {marker} {right}"]
    examples:
      - gold: "The crew mended the nets [and] the boats left port ."
        gives: "The crew mended the nets , and the boats left port ."
      - gold: "The crew met Reed , the mate , [and] the boats left port ."
        never: "The crew met Reed , the mate and the boats left port ."

  - id: optional-comma-verb-phrases
    when: {type: SINGLE_VP_COORD, connective: [and], before: [none, comma], after: none}
    unless:
      - {before: none, left_shorter_than: 6}
      - {before: none, right_shorter_than: 6}
      - {before: none, left_has: [between, both, that, which, who]}
      - {before: none, left_has: [to], right_starts: [be, have, get, make, take, then]}
      - {before: comma, left_has: [",", and, $subordinators, $wh_words]}
    rewrite: *either_way
    examples:
      - gold: "The hall was built of local stone in 1902 [and] holds a market every Friday ."
        gives: "The hall was built of local stone in 1902 , and holds a market every Friday ."

  - id: so-split
    when: {type: SINGLE_S_COORD, connective: [so], before: comma, left_has: finite_verbs}
    unless:
      - left_has: [if, when, whether, unless, said, says, ";", ":", therefore]
      - right_starts: [$not_a_subject, $compound_ends, that, much, many, far]
      - right_has: [can, could, may, might, "?", "!", therefore]  # with a modal it may give a purpose
      - right_shorter_than: 5
    rewrite: *adverb_opens
    markers: [therefore]
    becomes: PAIR_CONN
    examples:
      - gold: "The pump failed , [so] the whole cellar flooded ."
        gives: "The pump failed . Therefore , the whole cellar flooded ."
      - gold: "She opened the gate , [so] the van could leave ."
        never: "She opened the gate . Therefore , the van could leave ."

  - id: because-to-front
    when: {type: SINGLE_CONN_INNER, connective: [because], before: [none, comma], after: none, right_shorter_than: 18}
    unless:
      - &not_a_plain_reason
        left_ends: [$coordinators, $auxiliaries, "*ly", just, only, perhaps, part, all, "'s", either, not]
      - left_has: [$embedders, $negations, $reporting_verbs, $contrast_words, ",", and, to, reason, also]
      - left_starts: [$not_a_plain_start, this, that, these]
      - left_shorter_than: 4
      - right_starts: [$not_a_subject, of]
      - right_has: [$pointers, ",", ";", ":", but, because]
    rewrite: "{Marker} {right} , {left} ."
    becomes: SINGLE_CONN_START
    examples:
      - gold: "The ferry stayed in port [because] the river rose ."
        gives: "Because the river rose , the ferry stayed in port ."
      - gold: "He did not leave [because] the pay was low ."
        never: "Because the pay was low , he did not leave ."

  - id: because-to-back
    when: {type: SINGLE_CONN_START, connective: [because], right_shorter_than: 18}
    unless:
      - left_starts: [of]
      - right_has: [$embedders, $negations, $pointers, $reporting_verbs, ",", and]
      - right_starts: [$not_a_plain_start]
    rewrite: "{right} {marker} {left} ."
    becomes: SINGLE_CONN_INNER
    examples:
      - gold: "[Because] the river rose , the ferry stayed in port ."
        gives: "The ferry stayed in port because the river rose ."

  - id: because-to-since
    note: Before a state, "since" cannot be read as a time.
    when: {type: SINGLE_CONN_INNER, connective: [because], before: [none, comma], after: none,
      clause_has: [is, are, was, were, had, has, have, could, can, would, not, "n't"]}
    unless:
      - *not_a_plain_reason
      - {before: none, left_has: [$negations, $embedders, $reporting_verbs, whose]}
      - {before: none, left_shorter_than: 7}  # the reason is then the point, and no aside
      - left_has: [has, have, had, reason, why]
      - text_has: [since, because]
      - left_shorter_than: 5
      - right_starts: [$not_a_subject, of]
    rewrite: "{left} , {marker} {right}"
    markers: [since]
    examples:
      - gold: "The old ferry stayed in port all day [because] the river was high ."
        gives: "The old ferry stayed in port all day , since the river was high ."

  - id: synchrony-opening
    when: {type: PAIR_CONN, connective: synchrony, after: comma}
    unless:
      - text_has: [meantime, meanwhile]
      # In reports and descriptions, "Meanwhile" mostly turns to another topic, and marks no time.
      - {connective: [meanwhile], text_has: [said, says, told, announced, according, asked, also, such as, percent]}
      - {connective: [meanwhile], right_has: [have, would]}
    rewrite: *adverb_opens
    markers: synchrony
    examples:
      - gold: "The roof is being mended . [Meanwhile] , the hall is shut ."
        gives: "The roof is being mended . In the meantime , the hall is shut ."

  - id: confirmation-opening
    when: {type: PAIR_CONN, connective: confirmation, after: comma}
    unless:
      - text_has: [fact, indeed]
      - left_has: [thought, believed, claimed, supposed, said, seems, seemed, appears, appeared]  # it then corrects
    rewrite: *adverb_opens
    markers: confirmation
    examples:
      - gold: "The winter was mild . [In fact] , it never snowed ."
        gives: "The winter was mild . Indeed , it never snowed ."

  - id: outcome-opening
    when: {type: PAIR_CONN, connective: [eventually, in the end], after: comma, clause_has: [$irregular_pasts, "*ed", was, were]}
    unless: {text_has: [end, eventually, finally, ultimately]}
    rewrite: *adverb_opens
    markers: [eventually, in the end]
    examples:
      - gold: "They argued all night . [Eventually] , the baker gave in ."
        gives: "They argued all night . In the end , the baker gave in ."

  - id: instead-to-rather
    when: {type: PAIR_CONN, connective: [instead], after: comma, left_has: [not, "n't", never], right_starts: subject_pronouns}
    unless: {text_has: [rather]}
    rewrite: *adverb_opens
    markers: [rather]
    examples:
      - gold: "The hall is not a church . [Instead] , it is a market ."
        gives: "The hall is not a church . Rather , it is a market ."

  - id: then-opening
    when: {type: PAIR_CONN, connective: [then], clause_has: [$irregular_pasts, "*ed"]}
    unless:
      - text_has: [if, after, afterwards, when, first, suddenly]
      - right_starts: [$not_a_subject, $prepositions, $subordinators, there, again]
    rewrite: *adverb_opens
    markers: [after that]
    examples:
      - gold: "She locked the shop . [Then] , she walked home ."
        gives: "She locked the shop . After that , she walked home ."

  - id: finally-to-lastly
    note: In the present it ends a list. In the past it may end a wait.
    when: {type: PAIR_CONN, connective: [finally], after: comma, clause_has: [is, are, can, may]}
    unless: {text_has: [was, were, had, after, last, until, then, he, she]}
    rewrite: *adverb_opens
    markers: [lastly]
    examples:
      - gold: "The flat is bright . [Finally] , the rent is low ."
        gives: "The flat is bright . Lastly , the rent is low ."

  - id: finally-to-eventually
    when: {type: PAIR_CONN, connective: [finally], after: comma, right_starts: [after]}
    unless: {text_has: [eventually]}
    rewrite: *adverb_opens
    markers: [eventually]
    examples:
      - gold: "They argued . [Finally] , after two hours , the baker gave in ."
        gives: "They argued . Eventually , after two hours , the baker gave in ."

  - id: in-particular-opening
    when: {type: PAIR_CONN, connective: [in particular], after: comma}
    unless: {text_has: [notably, notable]}
    rewrite: *adverb_opens
    markers: [notably]
    examples:
      - gold: "Many birds stay . [In particular] , robins never leave ."
        gives: "Many birds stay . Notably , robins never leave ."

  - id: so-that-to-so
    when: {type: SINGLE_CONN_INNER, connective: [so that], after: none, left_has: finite_verbs}
    unless: [{text_has: [so, may, might]}, {right_starts: [$not_a_subject, $subordinators]}, {left_ends: coordinators}]
    rewrite: *swapped
    markers: [so]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "She opened the gate [so that] the van could leave ."
        gives: "She opened the gate so the van could leave ."

  - id: since-to-because
    when: {type: SINGLE_CONN_START, connective: [since], left_has: [is, are, had, has, have, not, can, could]}
    unless: [{right_has: [has, have, had, because]}, {left_starts: [then, $prepositions]}]  # else it may give a time
    rewrite: "{Marker} {left} , {right}"
    markers: [because]
    examples:
      - gold: "[Since] the river is high , the ferry stays in port ."
        gives: "Because the river is high , the ferry stays in port ."
      - gold: "[Since] the mill was sold , it has stood empty ."
        never: "Because the mill was sold , it has stood empty ."

  - id: apposition-to-who
    note: Only in the present, since "who was" would say that it is no longer so.
    when: {type: SINGLE_APPOSITION, connective: [is], lead_ends: people}
    unless: &has_relative_clause {text_has: [who, which, whose, that, was, died]}
    rewrite: "{left} , who {marker} {right}"
    becomes: SINGLE_RELATIVE
    examples:
      - gold: "Ana Reed , [a] painter from Leeds , won the prize ."
        gives: "Ana Reed , who is a painter from Leeds , won the prize ."

  - id: apposition-to-which
    when: {type: SINGLE_APPOSITION, connective: [is], lead_ends: things}
    unless: *has_relative_clause
    rewrite: "{left} , which {marker} {right}"
    becomes: SINGLE_RELATIVE
    examples:
      - gold: "The tower , [a] former prison , is open in July ."
        gives: "The tower , which is a former prison , is open in July ."

  - id: relative-to-apposition
    when:
      type: SINGLE_RELATIVE
      connective: relative_pronouns
      right_starts: [a, an, the]
      before: comma
      after: none
    unless:
      - clause_has: [$second_verb_phrase, but]
      - right_has: [", and $finite_verbs"]
      - right_starts: [a lot, a bit, a little, the case, the same, the reason, a shame, a pity, the way]
    rewrite: "{left} , {right}"
    becomes: SINGLE_APPOSITION
    examples:
      - gold: "The tower , [which is] a former lighthouse , is open in July ."
        gives: "The tower , a former lighthouse , is open in July ."
      - gold: "The tower , [which is] a ruin and has no roof , is shut ."
        never: "The tower , a ruin and has no roof , is shut ."
