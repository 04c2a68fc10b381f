# Users' files drop these rules by id, so an id that was released stays.
description: Only forms that a careful editor accepts, and more of them where the meaning is safe.
extends: paper
drop: "*"

clusters:
  conjunction: [$conjunction, in addition]
  comparison: [$comparison, though, even though, nonetheless, even so, whereas, on the other hand]
  instantiation: [for example, for instance]
  similarity: [similarly, likewise]
  synchrony: [meanwhile, in the meantime, at the same time]
  confirmation: [in fact, indeed]

classes:
  # A short clause has few words to show that it is one, so more verbs are known here than in `paper`.
  finite_verbs: [$finite_verbs, bent, bit, blew, burnt, burst, cost, crept, cut, dealt, drank, dug, fed, fled,
    forgot, froze, hid, hit, hung, hurt, lay, let, lit, put, quit, rang, read, rode, sank, set, shone, shook,
    shot, shrank, shut, slept, slid, sought, split, spread, stole, stuck, swept, swore, tore, understood, wept,
    adds, agree, agrees, allow, appear, apply, applies, arrive, arrives, ask, asks, become, begin, believe,
    breaks, bring, brings, closes, come, consist, consists, contain, continue, costs, depend, depends, die,
    dies, differ, differs, eat, eats, ends, exist, fail, fall, falls, feel, find, fits, follow, get, give, go,
    grow, grows, happen, happens, helps, hold, holds, keep, know, lack, lacks, last, lasts, leads, leaks, leave,
    leaves, likes, lives, look, looks, lose, loses, make, matters, means, moves, need, needs, offers, opens,
    pay, pays, plays, prefer, prefers, provide, refuse, require, returns, rise, rises, run, runs, say, see,
    sells, shows, stand, stands, starts, stay, stays, stops, suggest, take, tell, think, try, uses, vary,
    varies, wait, waits, want, win, wins, works]
  # Beside these, a formal "However" or "Therefore" is out of tune.
  informal: [i, me, my, myself, "'m", "'ve", "'ll", "'d", "'re", "!", of course, somehow, '"', "“", "”"]
  # These show a story or a talk, in which a plain "but" is the natural word.
  personal: [$informal, you, your, we, us, he, she, him, her, his]
  # "It may be so, but" grants a point only for the sake of the next, and cannot stand without it.
  granting: [may, might, perhaps, sorry, not that]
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
        right_starts: [$compound_ends, $auxiliaries, "-", "--", "...", ":", oh, hey]
      - &no_matter_how {after: none, right_starts: [$degree_phrases, again, another, much, many, "for the * ,", "for * ,"]}
      - right_has: [however]
      - left_has: [however, on the one hand, on one hand]
      - right_shorter_than: 3
      - right_has: ["?"]
      - right_starts: [$sentence_adverbs, never]
      - {connective: [but, yet, still], text_has: informal}
      - {connective: [but, yet, still], text_has: personal, right_shorter_than: 10}
      - {connective: [but, yet, still], text_has: personal, right_has: [", and"]}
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
      - right_starts: ["*ly", for]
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
      - right_starts: [even]
      - {connective: [yet, still], text_has: informal}
    rewrite: *adverb_opens
    markers: [nevertheless, nonetheless, even so]
    examples:
      - gold: "The oven was old . [Still] , the loaf rose well ."
        gives: "The oven was old . Nevertheless , the loaf rose well ."

  - id: yet-opening
    when: {type: PAIR_CONN, connective: [however, but, nevertheless, still, nonetheless], clause_has: [$persistence, still, never]}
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
    when: {type: PAIR_CONN, connective: [however], after: comma,
      clause_has: [continue to, continues to, continued to, persisted, persists]}
    unless:
      - text_has: [nevertheless, nonetheless, $informal]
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
      text_shorter_than: 32
      left_has: finite_verbs
    unless:
      - *broken_opening
      - *no_matter_how
      - text_has: [$contrast_words, ";", ":"]
      - left_has: [that, if, because, whether, ","]
      - right_has: [","]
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
    unless:
      - text_has: [$informal, you, we, us]
      - {text_has: personal, right_has: [","]}
      - {text_has: personal, left_has: [had]}
      - left_has: granting
      - right_has: [but]
      - right_starts: [$subordinators, $wh_words, again]
      - &framed {left_starts: [$prepositions, "*ing"], left_has: [","], right_starts: [$determiners, $subject_pronouns]}  # its opening may cover both
      - &embedded {left_has: [$embedders, $contrast_words]}
      - &unfinished {left_ends: [$coordinators, $prepositions, $auxiliaries, nothing, anything, everything, all, help]}
      - &dependent {left_starts: [$coordinators, $subordinators]}
      - &no_subject {right_starts: [$not_a_subject, $compound_ends]}
      - &turns_again {right_has: [however, nevertheless, instead]}
      - &not_x_but_y {left_has: [not, "n't", no, never], right_starts: [a, an, the], right_has: [that, which, who]}
      - &one_word {left_shorter_than: 2}
      - &no_clause {right_shorter_than: 3}
    rewrite: *adverb_opens
    markers: [however]
    becomes: PAIR_CONN
    examples:
      - gold: "The road was icy , [but] the bus left on time ."
        gives: "The road was icy . However , the bus left on time ."
      - gold: "She agreed to come , [but] only if it was dry ."
        never: "She agreed to come . However , only if it was dry ."
      - gold: "The rope held , [but] the sail tore ."
        gives: "The rope held . However , the sail tore ."
      - gold: "I liked the town , [but] I never went back ."
        never: "I liked the town . However , I never went back ."
      - gold: "The plan may be cheap , [but] it is slow ."
        never: "The plan may be cheap . However , it is slow ."

  - id: contrast-semicolon
    when: {<<: *two_clauses, left_shorter_than: 20, text_shorter_than: 35}
    unless: [{text_has: personal}, {left_has: granting}, {right_has: [but]}, {right_starts: [$subordinators, $wh_words, again]},
      *embedded, *unfinished, *dependent, *no_subject, *turns_again, *not_x_but_y, *one_word, *no_clause]
    rewrite: "{left} ; {marker} , {right}"
    markers: [however]
    becomes: SINGLE_CONN_INNER
    examples:
      - gold: "The road was icy , [but] the bus left on time ."
        gives: "The road was icy ; however , the bus left on time ."

  - id: contrast-coordination
    note: It also mends a gold that splices two clauses with `however`.
    when: {<<: *two_clauses, before: [none, comma]}
    unless:
      [*embedded, *unfinished, *dependent, *no_subject, *turns_again, *not_x_but_y, *one_word, *no_clause]
    rewrite: *joined
    markers: [but]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "The road was icy , [however] the bus left on time ."
        type: SINGLE_CONN_INNER
        gives: "The road was icy , but the bus left on time ."
        never: "The road was icy , nevertheless the bus left on time ."

  - id: but-split
    note: A long sentence can end before its "but", in any register.
    when: {<<: *two_clauses, connective: [but], before: comma, after: none}
    unless:
      - text_shorter_than: 20
      - left_has: [$granting, $reporting_verbs, $contrast_words, $negations, if, because, whether, unless, since,
          thought, believed, not only, not just, ";", ":", "--"]
      - {left_has: [that], right_starts: [that, $determiners]}  # the second clause may be reported too
      - {left_has: [that], text_has: [found, find, show, shows, showed, suggest, suggests, means, note]}
      - left_starts: subordinators
      - *framed
      - right_has: [but]
      - left_starts: coordinators
      - left_shorter_than: 6
      - *unfinished
      - *no_subject
      - *not_x_but_y
    rewrite: "{left} . {Marker} {right}"
    becomes: PAIR_CONN
    examples:
      - gold: "The bridge , which the county built in 1931 , was shut for repairs all summer , [but] it opened again in time for the fair ."
        gives: "The bridge , which the county built in 1931 , was shut for repairs all summer . But it opened again in time for the fair ."

  - id: but-to-yet
    note: Between two short statements, the second is read as a surprise. No verb has to be known.
    when: {type: SINGLE_S_COORD, connective: [but], before: [none, comma], text_shorter_than: 15}
    unless: [*embedded, *unfinished, *dependent, *no_subject, *turns_again, *not_x_but_y, *one_word, *no_clause,
      {text_has: [yet, $informal, $granting, you]}, {left_has: negations}, {right_starts: [that, this]}]
    rewrite: *joined
    markers: [yet]
    examples:
      - gold: "The rope held , [but] the sail tore ."
        gives: "The rope held , yet the sail tore ."
      - gold: "The owl hoots , [but] the baby sleeps ."
        gives: "The owl hoots , yet the baby sleeps ."

  - id: fronted-although
    note: Table 13 of the paper.
    when: {<<: *two_clauses, left_shorter_than: 25}
    unless:
      - left_has: [$embedders, $contrast_words, $granting, ",", then, also, will, would]
      - text_has: personal
      - *unfinished
      - left_starts: not_a_plain_start
      - *one_word
      - right_starts: [$not_a_subject, $compound_ends, $subordinators, $prepositions]
      - left_starts: [it, they, a few, none, any]
      - right_has: [$contrast_words, instead, ", and"]
      - *not_x_but_y
      - *no_clause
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
      - *one_word
      - left_ends: [$coordinators, that]
    rewrite: &swapped "{left} {before} {marker} {right}"
    markers: [though]
    examples:
      - gold: "The whole lake froze [although] the winter was mild ."
        gives: "The whole lake froze though the winter was mild ."

  - id: afterthought-to-but
    note: After a comma, `although` adds a qualification, as `but` does.
    when: &afterthought {<<: *two_clauses, type: SINGLE_CONN_INNER, connective: [although], before: comma}
    unless: [&may_be_an_aside {right_has: [", and", ", or"]},
      *embedded, *unfinished, *dependent, *no_subject, *turns_again, *not_x_but_y, *one_word, *no_clause]
    rewrite: *joined
    markers: [but]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "The ferry is never late , [although] it is often full ."
        gives: "The ferry is never late , but it is often full ."

  - id: afterthought-split
    when: *afterthought
    unless: [*may_be_an_aside, {text_has: informal}, {right_starts: [$subordinators, $wh_words]},
      *embedded, *unfinished, *dependent, *no_subject, *turns_again, *not_x_but_y, *one_word, *no_clause]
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
    unless: [{text_has: [while]}, {right_starts: subject_pronouns}]  # "while it" reads as a time
    rewrite: *swapped
    markers: [while]
    examples:
      - gold: "The north is wet , [whereas] the south is dry ."
        gives: "The north is wet , while the south is dry ."

  - id: while-to-whereas
    note: Two lasting states can only be in contrast.
    when: {type: SINGLE_CONN_INNER, connective: [while], before: comma, after: none, left_has: &states [is, are, has, have, was, were],
      clause_has: *states}
    unless: [{text_has: [whereas, also]}, {clause_has: ["*ing", "was *ed", "were *ed", was set]}, {right_starts: not_a_subject}]
    rewrite: *swapped
    markers: [whereas]
    examples:
      - gold: "The north is wet , [while] the south is dry ."
        gives: "The north is wet , whereas the south is dry ."

  - id: comparing-while-to-whereas
    when: {type: SINGLE_CONN_INNER, connective: [while], before: comma, after: none,
      clause_has: [other, others, only, opposite]}
    unless: [{text_has: [whereas, also]}, {right_starts: not_a_subject}]
    rewrite: *swapped
    markers: [whereas]
    examples:
      - gold: "Some boats leave at dawn , [while] others wait for the tide ."
        gives: "Some boats leave at dawn , whereas others wait for the tide ."

  - id: verb-phrase-yet
    when: {type: SINGLE_VP_COORD, connective: [yet], before: [none, comma], after: none}
    unless: [{text_has: [but]}, {left_ends: coordinators}]
    rewrite: *swapped
    markers: [but]
    examples:
      - gold: "The old driver slowed down [yet] kept going ."
        gives: "The old driver slowed down but kept going ."
        never: "The old driver slowed down although kept going ."

  - id: verb-phrase-but
    note: A plain sentence does without the comma, and a long one can take it.
    when: {type: SINGLE_VP_COORD, connective: [but], before: [none, comma], after: none}
    unless:
      - left_has: [but, not only, not just]
      - left_ends: [$coordinators, nothing, anything, all, help]
      - {before: none, left_shorter_than: 4}
      - {before: comma, left_has: [$negations, $subordinators, $wh_words, and]}
      - {before: comma, left_has: [","]}  # it may close an aside
      - {before: comma, right_has: [","]}
    rewrite: ["{left} , {marker} {right}", "{left} {marker} {right}"]
    examples:
      - gold: "The old driver slowed down , [but] kept going ."
        gives: "The old driver slowed down but kept going ."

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
    # Any other first word would get a capital, and may be a name such as "pip" or a numeral.
    when: &forward {type: SINGLE_CONN_START, connective: [although], left_has: finite_verbs,
      left_starts: [$determiners, $subject_pronouns]}
    unless: &not_forward_clauses
      - left_starts: [$not_a_plain_start, a, an, no longer, little, "* *ing"]
      - left_has: [$contrast_words]
      - *one_word
      - right_starts: [$not_a_subject, $compound_ends, $wh_words, including, such as]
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
      - *no_clause
    rewrite: *adverb_opens
    markers: [as a result, consequently]
    examples:
      - gold: "The pump failed . [As a result] , the whole cellar flooded ."
        gives: "The pump failed . Consequently , the whole cellar flooded ."
        never: "The pump failed , hence the whole cellar flooded ."

  - id: inference-opening
    when: {type: PAIR_CONN, connective: [therefore, hence], right_has: finite_verbs}
    unless: *not_a_result
    rewrite: *adverb_opens
    markers: [therefore, thus]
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
      - right_starts: [$not_a_subject, $not_a_consequence, $wh_words]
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
    unless: [{text_has: [thus]}, {right_starts: [$auxiliaries, also]}, {lead_ends: [we]}]
    rewrite: &in_place "{left} . {lead} {before} {marker} {after} {right}"
    markers: [therefore, thus]
    examples:
      - gold: "The pump failed . The crew [therefore] left early ."
        gives: "The pump failed . The crew thus left early ."

  - id: cause-to-front
    when: {type: PAIR_CONN, position: medial, connective: [therefore, hence, consequently], before: none, after: none}
    unless:
      - lead_has: [$coordinators, $subordinators, $reporting_verbs, that, ","]
      - lead_starts: not_a_plain_start
    rewrite: *to_front
    markers: [therefore]
    examples:
      - gold: "The pump failed . We [therefore] left early ."
        gives: "The pump failed . Therefore , we left early ."

  - id: addition-opening
    when: {type: PAIR_CONN, connective: [furthermore, moreover, additionally, plus, in addition]}
    unless:
      - &not_an_addition {right_starts: [$compound_ends, $auxiliaries, to]}
      - text_has: [additionally, addition, additional]
      - {connective: [furthermore, moreover], text_has: informal}
    rewrite: *adverb_opens
    markers: [additionally, in addition]
    examples:
      - gold: "The flat is bright . [Plus] , the rent is low ."
        gives: "The flat is bright . In addition , the rent is low ."

  - id: further-argument
    note: These two press a point, and are too heavy for the next item of a list.
    when: {type: PAIR_CONN, connective: [furthermore, moreover]}
    unless: [*not_an_addition, {text_has: [furthermore, moreover]}]
    rewrite: *adverb_opens
    markers: [furthermore, moreover]
    examples:
      - gold: "The plan is slow . [Moreover] , it is costly ."
        gives: "The plan is slow . Furthermore , it is costly ."
      - gold: "The flat has a kitchen . [Additionally] , it has a study ."
        never: "The flat has a kitchen . Moreover , it has a study ."

  - id: addition-merge
    note: The pronoun shows that both sentences speak of one thing.
    when: {type: PAIR_CONN, connective: [furthermore, moreover, additionally, plus], text_shorter_than: 30,
      left_has: finite_verbs, right_starts: [it, they, he, she]}
    unless: [{text_has: [and, but, ";", ":"]}, {left_has: [","]}, {right_has: [","]}]
    rewrite: *joined
    markers: [and]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "The flat is bright . [Plus] , it is cheap ."
        gives: "The flat is bright , and it is cheap ."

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

  # A comma before "and" moves only towards what style guides ask: one between two clauses, and as a
  # rule none between two verbs of one subject.
  - id: optional-comma
    when: {type: SINGLE_S_COORD, connective: [and, but, so], before: none, after: none, left_has: finite_verbs,
      clause_has: finite_verbs}
    unless:
      - left_shorter_than: 4
      - left_ends: [$coordinators, $prepositions, nothing, anything, all, help]
      - {connective: [and], left_ends: [")"]}  # its only verb may stand in the brackets
      - {connective: [and, so], left_has: [between, both, that, because, where, which]}
      - left_has: [if, when, whether, unless]
      - right_starts: [both]
      - right_starts: [$not_a_subject, $wh_words, that]
      - {connective: [and], right_has: [in order, to prevent, to avoid, to ensure, to allow, to make, to keep, because,
          so that, when, if]}  # a purpose, a reason or a condition may hold for both clauses
      - {connective: [so], right_has: [can, could, may, might, would, will, not, "n't"]}  # it may give a purpose
    rewrite: *joined
    examples:
      - gold: "The crew mended the nets [and] the boats left port ."
        gives: "The crew mended the nets , and the boats left port ."
      - gold: "The crew mended the nets , [and] the boats left port ."
        never: "The crew mended the nets and the boats left port ."

  - id: optional-comma-verb-phrases
    when: {type: SINGLE_VP_COORD, connective: [and], before: comma, after: none, text_shorter_than: 36}
    unless:
      - left_has: [",", and, $embedders, $subordinators, $wh_words, $negations]
      - right_has: [and]
      - right_starts: [$determiners, $subject_pronouns, $subordinators, $prepositions]
    rewrite: "{left} {marker} {right}"
    examples:
      - gold: "The hall was built in 1902 , [and] holds a market every Friday ."
        gives: "The hall was built in 1902 and holds a market every Friday ."
      - gold: "The hall was built of local stone in 1902 [and] holds a market every Friday ."
        never: "The hall was built of local stone in 1902 , and holds a market every Friday ."

  - id: and-to-semicolon
    when: {type: SINGLE_S_COORD, connective: [and], before: comma, after: none, left_has: finite_verbs,
      clause_has: finite_verbs, right_starts: [it, this, they, he, she, the, its, his, her]}
    unless:
      - left_has: [$embedders, $contrast_words, ","]
      - right_has: [";", ":", but, ", and"]
      - text_has: [$informal, $negations]
      - left_shorter_than: 7
      - *dependent
    rewrite: "{left} ; {right}"
    examples:
      - gold: "The hall was built of local stone , [and] it holds a market on Fridays ."
        gives: "The hall was built of local stone ; it holds a market on Fridays ."

  - id: so-split
    when: {type: SINGLE_S_COORD, connective: [so], before: comma, left_has: finite_verbs}
    unless:
      - left_has: [if, when, whether, unless, said, says, ";", ":", therefore]
      - right_starts: [$not_a_subject, $compound_ends, that, much, many, far]
      - right_has: [can, could, may, might, "?", therefore]  # with a modal it may give a purpose
      - clause_has: [have to, has to, need to, needs to, "n't", know, knows, get, gets]
      - left_starts: sentence_adverbs
      - right_starts: [this, that]
      - text_has: [$personal, but]
      - *no_clause
    rewrite: *adverb_opens
    markers: [therefore]
    becomes: PAIR_CONN
    examples:
      - gold: "The pump failed , [so] the whole cellar flooded ."
        gives: "The pump failed . Therefore , the whole cellar flooded ."
      - gold: "She opened the gate , [so] the van could leave ."
        never: "She opened the gate . Therefore , the van could leave ."

  - id: so-to-and-so
    when: {type: SINGLE_S_COORD, connective: [so], before: comma, after: none, text_has: [he, she, him, her, his]}
    unless:
      - right_starts: [$not_a_subject, $compound_ends, $subordinators, $wh_words, that, much, many, far]
      - right_has: [can, could, may, might, will, would, not, "n't", "?"]  # it may give a purpose
      - text_has: [and, so]
    rewrite: *joined
    markers: [and so]
    examples:
      - gold: "The pump failed , [so] she left early ."
        gives: "The pump failed , and so she left early ."

  - id: because-to-front
    when: {type: SINGLE_CONN_INNER, connective: [because], before: [none, comma], after: none, right_shorter_than: 18}
    unless:
      - &not_a_plain_reason
        left_ends: [$coordinators, $auxiliaries, "*ly", just, only, perhaps, part, all, "'s", either, not,
          occur, occurs, occurred, happen, happens, happened, arise, arises, arose]
      - left_has: [$embedders, $negations, $reporting_verbs, $contrast_words, ",", and, to, reason, also]
      - left_starts: [$not_a_plain_start, this, that, these]
      - *one_word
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
    note: Only after a perfect tense can "since" be read as a time.
    when: {type: SINGLE_CONN_INNER, connective: [because], before: [none, comma], after: none, left_has: finite_verbs}
    unless:
      - *not_a_plain_reason
      - left_ends: [so, and, least]
      - {before: none, left_has: [$negations, $embedders, $reporting_verbs, whose]}
      - {before: none, left_has: [may, might, must, should, only]}
      - {before: none, left_shorter_than: 6}  # the reason is then the point, and no aside
      - left_has: [has, have, had, "'ve", reason, why]
      - text_has: [since, because]
      - left_shorter_than: 5
      - right_starts: [$not_a_subject, of]
    rewrite: "{left} , {marker} {right}"
    markers: [since]
    examples:
      - gold: "The old ferry stayed in port all day [because] the river was high ."
        gives: "The old ferry stayed in port all day , since the river was high ."

  - id: inner-because-to-since
    note: Inside a larger clause, a comma would lift the reason out of it. A present state is no point in time.
    when: {type: SINGLE_CONN_INNER, connective: [because], before: none, after: none, left_has: [that, which, who, when],
      clause_has: [is, are, can, may]}
    unless:
      - *not_a_plain_reason
      - left_ends: [so, least]
      - left_has: [$negations, has, have, had, "'ve", reason, why, if, whether]
      - text_has: [since, because]
      - right_starts: [$not_a_subject, of]
    rewrite: *swapped
    markers: [since]
    examples:
      - gold: "The clerk explains that change is slow [because] the council is divided ."
        gives: "The clerk explains that change is slow since the council is divided ."

  - id: synchrony-opening
    when: {type: PAIR_CONN, connective: [in the meantime], after: comma}
    unless: {text_has: [meanwhile]}
    rewrite: *adverb_opens
    markers: [meanwhile]
    examples:
      - gold: "The roof is being mended . [In the meantime] , the hall is shut ."
        gives: "The roof is being mended . Meanwhile , the hall is shut ."

  - id: meanwhile-opening
    note: Both can mark a time or only a further point, whereas "In the meantime" is always a time.
    when: {type: PAIR_CONN, connective: [meanwhile], after: comma}
    unless: [{text_has: [time, same]}, {left_has: [once, will, until, future, planned, eventually, later]}]  # "until then"
    rewrite: *adverb_opens
    markers: [at the same time]
    examples:
      - gold: "Rents rose in the north . [Meanwhile] , wages fell ."
        gives: "Rents rose in the north . At the same time , wages fell ."
        never: "Rents rose in the north . In the meantime , wages fell ."

  - id: opening-conjunction-merge
    note: A short sentence that opens with a conjunction can join the one before it.
    when: {type: PAIR_CONN, connective: [but, and], after: none, text_shorter_than: 42, left_has: finite_verbs}
    unless:
      - text_has: [but, ";", ":", "?", ", and", $reporting_verbs]
      - right_starts: [that, $wh_words]
      - *no_matter_how
      - {connective: [and], text_has: [which, that, and]}
      - left_has: [if, because, whether]
      - left_starts: coordinators
      - {left_has: [","], right_has: [","]}
    rewrite: *joined
    becomes: SINGLE_S_COORD
    examples:
      - gold: "I liked the town . [But] I never went back ."
        gives: "I liked the town , but I never went back ."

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
    when: {type: PAIR_CONN, connective: [in the end], after: comma, clause_has: [$irregular_pasts, "*ed", was, were]}
    unless:
      - text_has: [end, eventually, finally, ultimately]
      - clause_has: [is, are, will, may, can, should]
    rewrite: *adverb_opens
    markers: [eventually]
    examples:
      - gold: "They argued all night . [In the end] , the baker gave in ."
        gives: "They argued all night . Eventually , the baker gave in ."
      - gold: "The band made a record . [Eventually] , it found a label ."
        never: "The band made a record . In the end , it found a label ."

  - id: outcome-to-ultimately
    when: {type: PAIR_CONN, connective: [in the end], after: comma}
    unless: {text_has: [ultimately, $informal]}
    rewrite: *adverb_opens
    markers: [ultimately]
    examples:
      - gold: "They argue all night . [In the end] , the baker gives in ."
        gives: "They argue all night . Ultimately , the baker gives in ."

  - id: instead-to-rather
    when: {type: PAIR_CONN, connective: [instead], after: comma, left_has: negations}
    unless: [{text_has: [rather]}, {left_has: [although, should, but]}, {clause_has: [$irregular_pasts, "*ed"], right_starts: [he, she, they]}]
    rewrite: *adverb_opens
    markers: [rather]
    examples:
      - gold: "The hall is not a church . [Instead] , it is a market ."
        gives: "The hall is not a church . Rather , it is a market ."

  - id: semicolon-merge
    when: {type: PAIR_CONN, connective: [however, instead, consequently, as a result, meanwhile],
      after: comma, left_has: finite_verbs, right_has: finite_verbs, text_shorter_than: 42}
    unless:
      - text_has: [$informal, but, although, however, ";", ":", "--", "—", "–"]
      - left_starts: ["("]
      - left_starts: [$coordinators, $sentence_adverbs]
      - right_starts: [$compound_ends, $subordinators]
    rewrite: "{left} ; {marker} , {right}"
    becomes: SINGLE_CONN_INNER
    examples:
      - gold: "The hall is not a church . [Instead] , it is a market ."
        gives: "The hall is not a church ; instead , it is a market ."

  - id: however-between-commas
    when: {type: PAIR_CONN, position: medial, connective: [however], before: none, after: [none, comma]}
    unless: [{right_starts: [$degree_phrases, much, many]}, {lead_ends: [$coordinators, $prepositions]}]
    rewrite: "{left} . {lead} , {marker} , {right}"
    examples:
      - gold: "The bridge was shut . The race [however] went ahead ."
        gives: "The bridge was shut . The race , however , went ahead ."

  - id: then-opening
    note: In a story, these need no comma before the subject.
    when: {type: PAIR_CONN, connective: [then, eventually, thus], after: comma}
    unless: {right_starts: [$not_a_plain_start, $not_a_subject]}
    rewrite: "{left} . {Marker} {right}"
    examples:
      - gold: "She locked the shop . [Then] , she walked home ."
        gives: "She locked the shop . Then she walked home ."

  - id: no-comma-before-subject
    when: {type: PAIR_CONN, connective: [finally, instead], after: comma, right_starts: [he, she, they, it, i, there]}
    unless: {connective: [finally], right_has: [is, are, has, have, also, will, may, can]}  # it then ends a list
    rewrite: "{left} . {Marker} {right}"
    examples:
      - gold: "She did not take the bus . [Instead] , she walked home ."
        gives: "She did not take the bus . Instead she walked home ."

  - id: then-to-later
    when: {type: PAIR_CONN, connective: [then], after: comma, right_starts: ["in * ,", "in the * ,"],
      right_has: [$irregular_pasts, "*ed"]}
    unless: {text_has: [later, if, $informal]}
    rewrite: *adverb_opens
    markers: [later]
    examples:
      - gold: "The line opened in 1901 . [Then] , in 1909 , it was extended ."
        gives: "The line opened in 1901 . Later , in 1909 , it was extended ."

  - id: finally-to-lastly
    note: In the present it ends a list. In the past it may end a wait.
    when: {type: PAIR_CONN, connective: [finally], after: comma}
    unless:
      - text_has: [after, last, until, he, she, his, her, they, their, i]
      - right_has: [$irregular_pasts, was, were, had, could]
      - {clause_has: ["*ed"], left_has: [$irregular_pasts, was, were, had, "*ed"]}
    rewrite: *adverb_opens
    markers: [lastly]
    examples:
      - gold: "The flat is bright . [Finally] , the rent is low ."
        gives: "The flat is bright . Lastly , the rent is low ."

  - id: and-finally
    note: It ends a list or a wait, as "Finally" does.
    when: {type: PAIR_CONN, connective: [finally], after: comma}
    unless: [{left_starts: coordinators}, {left_has: [third, thirdly, fourth]}, {right_starts: [$prepositions, he, she, they]}]
    rewrite: *adverb_opens
    markers: [and finally]
    examples:
      - gold: "They sold the boat . [Finally] , the house went too ."
        gives: "They sold the boat . And finally , the house went too ."

  - id: finally-to-eventually
    when: {type: PAIR_CONN, connective: [finally], after: comma, right_starts: [after, "in * ,", "in * * ,", "on * * ,"], right_has: [$irregular_pasts, "*ed", was, were]}
    unless: {text_has: [eventually]}
    rewrite: *adverb_opens
    markers: [eventually]
    examples:
      - gold: "They argued . [Finally] , after two hours , the baker gave in ."
        gives: "They argued . Eventually , after two hours , the baker gave in ."

  - id: in-particular-opening
    when: {type: PAIR_CONN, connective: [in particular], after: comma}
    unless: [{text_has: [specifically, specific]}, {left_has: [many, several, various, all, any, including]}]
    rewrite: *adverb_opens
    markers: [specifically]
    examples:
      - gold: "Some birds stay . [In particular] , robins never leave ."
        gives: "Some birds stay . Specifically , robins never leave ."

  - id: so-that-to-so
    when: {type: SINGLE_CONN_INNER, connective: [so that], after: none, left_has: finite_verbs,
      clause_has: [can, could, would, will]}
    note: Without a modal, or after a comma, a bare "so" would give a result and not a purpose.
    unless: [{before: comma}, {text_has: [so, may, might]}, {right_starts: [$not_a_subject, $subordinators]}, {left_ends: coordinators}]
    rewrite: *swapped
    markers: [so]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "She opened the gate [so that] the van could leave ."
        gives: "She opened the gate so the van could leave ."

  - id: since-to-because
    when: {type: SINGLE_CONN_START, connective: [since], left_has: [is, are, had, has, have, not, can, could]}
    unless:  # else it may give a time
      - right_has: [has, have, had, "'ve", "'s", because]
      - left_starts: [then, $prepositions]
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
