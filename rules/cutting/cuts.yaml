description: Where a sentence is cut, and how. Every splitting lexicon starts with these rules.

# A guard names a list of conditions for `unless`. `discosplit rules conditions` describes each.
guards:
  # The writer must assert both statements, and the parse must be sound. The code also reads the first by name:
  # where it holds, a sentence gets no second parse.
  unasserted: [question, in_quotation, restrictive, conditional, correlative, reported, attributed, framed,
    under_reason, purpose, [participle, intended], [consequence, intended]]
  misparsed: [unfinished, long, doubtful, stray_verb, leaves_fragment, dashed, badly_opened,
    [subordinate, loose_host], [verb_phrases, ends_in_infinitive],
    [verb_phrases, host_is_dummy], [verb_phrases, far], [subordinate, goes_on], nearer_subject, no_such_verb,
    may_be_noun]
  unsafe: [unasserted, embedded, misparsed]
  # The clause takes its subject from the host, and with it whatever stands over that.
  shared_scope: [quantified, negated_scope, hedged]
  loose_end: [runs_on, after_clause, turns_again]
  # The code reads these two by name. Data has sentences to spare, so it takes no split or tree where one holds.
  doubtful_split: [crowded, loosely_spliced, unsettled, after_clause, far, in_list, may_still_hold,
    [consequence, comma, not fronted], [clauses, not comma, not contrast], [subordinate, distant],
    [participle, acts, not fronted], [participle, subject], [verb_phrases, runs_on], [verb_phrases, repeated_marker],
    [fronted, not of_subject, not subordinate]]
  doubtful_tree: [dashed, deep, embedded, goes_on, loose_host, modified, repeated_marker, doubtful, stray_verb,
    runs_on, long, conditional, reported, [subordinate, after_clause], [subordinate, not fronted, negated_scope],
    [subordinate, ability], [subordinate, distant], two_past_events, unclosed, [clauses, parenthetical],
    [fronted, not opening], [fronted, past, not subject], [verb_phrases, comparing], [nonfinite, host_modal]]

classes:
  contrasts: [but, yet]
  concessions: [although, though, even though]
  # A verb phrase keeps these after its subject: "She later moved."
  medial_adverbs: [then, later, also, eventually, therefore, thus, further, previously]
  whom_or_which: [whom, which]
  of_which: [all of $whom_or_which, both of $whom_or_which, some of $whom_or_which, many of $whom_or_which,
    most of $whom_or_which, several of $whom_or_which, none of $whom_or_which, one of $whom_or_which,
    two of $whom_or_which, three of $whom_or_which, each of $whom_or_which, half of $whom_or_which]

# The cut with the lowest cost wins. An uneven cut adds up to 1 to its rule's.
rules:
  - id: splice
    when: {joins: splice}
    unless: [unsafe, under_clause]
    rewrite: "{host}. {Clause}."
    cost: -0.5
    examples:
      - text: "The river rose overnight; the ferry stayed in port."
        gives: "The river rose overnight. The ferry stayed in port."
      - text: "The mill was built in 1820, it closed a century later."
        gives: "The mill was built in 1820. It closed a century later."
      - {text: "The bridge is safe, the engineer said.", whole: true}

  - id: but-later
    when: {joins: [clauses, verb_phrases], connective: [but later, but afterwards, "but, after that", but before that]}
    unless: [unsafe, under_clause, quantified, after_clause, host_contrast]
    rewrite: "{host}. However, {adverbial} {clause}."
    cost: -0.35
    examples:
      - text: "She joined the navy but later became a teacher."
        gives: "She joined the navy. However, she later became a teacher."

  - id: marked-clauses
    when: {joins: clauses, relation: marked}
    unless: [unsafe, under_clause, [after_clause, not comma, not contrast], [host_contrast, contrast], clause_linked]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: -0.3
    examples:
      - text: "The road was icy, but the bus left on time."
        gives: "The road was icy. However, the bus left on time."
      - text: "The pump failed, so the cellar flooded."
        gives: "The pump failed. As a result, the cellar flooded."
      - {text: 'The coach said, "We played well, but the pitch was poor."', whole: true}
      - {text: "Was the road icy, but the bus still on time?", whole: true}

  - id: and-clauses
    when: {joins: clauses, connective: [and]}
    unless: [unsafe, under_clause, [after_clause, not comma, not resumes_host]]
    rewrite: "{host}. {Clause}."
    cost: -0.2
    examples:
      - text: "The crew mended the nets and the boats left the harbour."
        gives: "The crew mended the nets. The boats left the harbour."
      - {text: "The clerk said that the roof leaked and the floor was wet.", whole: true}
      - {text: "If it rains, the roof leaks and the floor gets wet.", whole: true}

  - id: and-is-also
    when: {joins: verb_phrases, connective: [and is also]}
    unless: [unsafe, under_clause, shared_scope, after_clause]
    rewrite: "{host}. {Clause}."
    cost: -0.15
    examples:
      - text: "The hall holds concerts and is also used for weddings."
        gives: "The hall holds concerts. It is also used for weddings."

  - id: marked-verb-phrases
    when: {joins: [verb_phrases, complements], relation: marked}
    unless: [unsafe, under_clause, quantified, hedged, after_twin, [after_clause, not comma],
      [negated_scope, not contrast], [host_modal, host_negated], [host_contrast, contrast], replaces_host]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: -0.1
    examples:
      - text: "The dam was built in 1931 but raised in 1958."
        gives: "The dam was built in 1931. However, it was raised in 1958."
      - text: "The baker sought the contract but withdrew before the vote."
        gives: "The baker sought the contract. However, the baker withdrew before the vote."

  - id: shared-subject
    when: {joins: [verb_phrases, complements], relation: none}
    unless: [unsafe, under_clause, shared_scope, after_twin, [after_clause, not comma]]
    rewrite: "{host}. {Clause}."
    examples:
      - text: "The museum will close in May and reopen in the autumn."
        gives: "The museum will close in May. It will reopen in the autumn."
      - text: "Maria Okafor was born in Leeds and studied law in York."
        gives: "Maria Okafor was born in Leeds. Okafor studied law in York."
        never: "Maria Okafor was born in Leeds. She studied law in York."
      - {text: "No ship entered the bay and left unharmed.", whole: true}
      - {text: "She wrote and directed the film.", whole: true}
      - {text: "He either sold the farm or lost it in a bet.", whole: true}

  - id: while
    note: It mostly only sets two things side by side, and "By contrast" would say more.
    when: {joins: subordinate, connective: [while, whilst], holds: [subject, not nonfinite, not fronted]}
    unless: [unsafe, modified, runs_on, [not comma, not past, not side_by_side], [not comma, same_subject],
      [not comma, negated_scope], [not comma, after_clause], [host_present, present, not progressive, not host_progressive]]
    rewrite: "{host}. Meanwhile, {clause}."
    examples:
      - text: "The captain checked the charts, while the crew loaded the hold."
        gives: "The captain checked the charts. Meanwhile, the crew loaded the hold."

  - id: while-compared
    note: '"Meanwhile" would give a time to what holds at any time.'
    when: {joins: subordinate, connective: [while, whilst], holds: [side_by_side, present, host_present, not fronted]}
    unless: [unsafe, modified, runs_on, progressive, host_progressive, [not comma, negated_scope], [not comma, after_clause]]
    rewrite: "{host}. By contrast, {clause}."
    examples:
      - text: "The northern farms grow barley, while the southern farms grow wheat."
        gives: "The northern farms grow barley. By contrast, the southern farms grow wheat."
        never: "The northern farms grow barley. Meanwhile, the southern farms grow wheat."

  - id: while-added
    note: Where nothing is compared and no time is meant, "while" says no more than "and".
    when: {joins: subordinate, connective: [while, whilst], holds: [comma, subject, present, host_present, not fronted]}
    unless: [unsafe, modified, runs_on, side_by_side, same_subject, progressive, host_progressive]
    rewrite: "{host}. {Clause}."
    examples:
      - text: "The ground floor houses a library, while the attic is let to a printer."
        gives: "The ground floor houses a library. The attic is let to a printer."

  - id: where
    when: {joins: relative, connective: [where], holds: [pronoun_subject, not fronted]}
    unless: [unsafe, runs_on, tells, placeless]
    rewrite: ["{host}. There {clause}.", "{host}. There, {clause}."]
    examples:
      - text: "She moved to Lisbon, where she opened a bakery."
        gives: "She moved to Lisbon. There she opened a bakery."
      - {text: "She bought the house where her father was born.", whole: true}

  - id: where-noun
    note: With no comma, "There farmers ..." would start like "There are ...".
    when: {joins: relative, connective: [where], holds: [subject, not pronoun_subject, not fronted]}
    unless: [unsafe, runs_on, tells, placeless]
    rewrite: "{host}. There, {clause}."
    examples:
      - text: "The road ends at Ashby, where farmers hold a weekly market."
        gives: "The road ends at Ashby. There, farmers hold a weekly market."

  - id: in-which
    when: {joins: relative, connective: [in which], holds: [comma, subject, follows_work, not fronted]}
    unless: [unsafe, runs_on, negated_scope]
    rewrite: "{host}. In it, {clause}."
    cost: 0.2
    examples:
      - text: "She wrote a long letter, in which she asked for a new trial."
        gives: "She wrote a long letter. In it, she asked for a new trial."

  - id: during-which
    when: {joins: relative, connective: [during which], holds: [comma, subject, not fronted]}
    unless: [unsafe, runs_on, negated_scope]
    rewrite: "{host}. During that time, {clause}."
    examples:
      - text: "He led the club for nine years, during which it won two cups."
        gives: "He led the club for nine years. During that time, it won two cups."

  - id: when-dated
    when: {joins: relative, connective: [when], holds: [subject, past, not fronted]}
    unless: [unsafe, runs_on, host_modal]
    rewrite: "{host}. At that time, {clause}."
    examples:
      - text: "The line ran until 1962, when the council closed the station."
        gives: "The line ran until 1962. At that time, the council closed the station."

  - id: consequence
    when: {joins: [relative, participle], connective: [which, none], holds: [comma, consequence, not fronted]}
    unless: [unsafe, runs_on, points_already, negated_scope, [participle, hedged], [participle, after_clause]]
    rewrite: "{host}. This {predicate}."
    examples:
      - text: "A lorry hit the bridge, causing long delays."
        gives: "A lorry hit the bridge. This caused long delays."
      - text: "The river burst its banks, which forced the school to close."
        gives: "The river burst its banks. This forced the school to close."

  - id: although
    when: {joins: subordinate, connective: [$concessions, whereas], holds: [subject, not nonfinite, not fronted]}
    unless: [unsafe, modified, runs_on, repeated_marker, host_contrast, [after_clause, not comma]]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: 0.1
    examples:
      - text: "The path is open, although the gate is often locked."
        gives: "The path is open. However, the gate is often locked."

  - id: relative
    when: {joins: relative, connective: [who, which, that, whose, whom, $of_which], holds: not fronted}
    unless: [unsafe, quantified, [runs_on, not of_subject], [negated_scope, not comma], [after_clause, subject],
      [consequence, not of_subject]]
    rewrite: "{host}. {Clause}."
    cost: 0.1
    examples:
      - text: "The prize went to Anna Reyes, who runs a bakery in Leeds."
        gives: "The prize went to Anna Reyes. Reyes runs a bakery in Leeds."
      - {text: "The police questioned the man who lives next door.", whole: true}

  - id: participle
    when: {joins: participle, holds: [not fronted, not unsettled]}
    unless: [unsafe, shared_scope, dangling, after_clause, untimed, in_list, [runs_on, not of_subject]]
    rewrite: "{host}. {Clause}."
    cost: 0.1
    examples:
      - text: "She played for ten seasons, scoring ninety goals."
        gives: "She played for ten seasons. She scored ninety goals."
      - text: "The mill closed in May, with most workers moving to Leeds."
        gives: "The mill closed in May. Most workers moved to Leeds."

  - id: unsettled
    note: '"This" leaves open which noun is meant, as the sentence did.'
    when: {joins: [relative, apposition, participle], connective: [which, none], holds: [comma, unsettled, not fronted]}
    unless: [unsafe, runs_on, acts, far, points_already, negated_scope, inside_host, [participle, dangling], [participle, hedged]]
    rewrite: "{host}. {Pointer} {predicate}."
    cost: 0.25
    examples:
      - text: "He wrote a history of the town, which is now hard to find."
        gives: "He wrote a history of the town. This is now hard to find."

  - id: although-first
    when: {joins: subordinate, connective: [$concessions, whereas, while, whilst], relation: "COMPARISON:CONTRAST",
      holds: [opening, subject, not nonfinite]}
    unless: [unsafe, modified, two_past_events]
    rewrite: ["{clause}. However, {host}.", "{clause}. Nevertheless, {host}.", "{clause}. But {host}."]
    cost: 0.3
    examples:
      - text: "Although the trail is steep, children climb it every weekend."
        gives: "The trail is steep. However, children climb it every weekend."
      - text: "Although she was ill, Anna Reyes finished the race."
        gives: "Anna Reyes was ill. However, she finished the race."

  - id: although-described
    when: {joins: subordinate, connective: concessions, holds: [opening, verbless]}
    unless: [unsafe, quantified]
    rewrite: ["{clause}. However, {host}.", "{clause}. Nevertheless, {host}."]
    cost: 0.3
    examples:
      - text: "Although a respected baker, she never won a prize."
        gives: "She was a respected baker. However, she never won a prize."

  - id: while-first
    when: {joins: subordinate, connective: [while, whilst], relation: "TEMPORAL:SYNCHRONY", holds: [opening, subject, past]}
    unless: [unsafe, modified, same_subject, stative, negated]
    rewrite: "{clause}. Meanwhile, {host}."
    cost: 0.3
    examples:
      - text: "While the bakers worked, the town was sleeping."
        gives: "The bakers worked. Meanwhile, the town was sleeping."

  - id: because-first
    when: {joins: subordinate, connective: [because, since], relation: "CONTINGENCY:CAUSE", holds: [subject, not nonfinite]}
    unless: [unsafe, modified, complement, hedged, loose_end, tells, [fronted, not opening], [not fronted, negated_scope],
      [not fronted, host_linked], [not fronted, host_points_back], [not fronted, host_modal]]
    rewrite: "{clause}. {Inverse}, {host}."
    cost: 0.3
    examples:
      - text: "The ferry stayed in port because the river rose overnight."
        gives: "The river rose overnight. As a result, the ferry stayed in port."
      - {text: "He did not leave because he was angry.", whole: true}

  - id: because
    note: For a reason that cannot come first, since it points back into the host.
    when: {joins: subordinate, connective: [because, since], relation: "CONTINGENCY:CAUSE", holds: [subject, not nonfinite, not fronted]}
    unless: [unsafe, modified, complement, hedged, loose_end, points_already, host_points_back, [negated_scope, not comma]]
    rewrite: "{host}. This {be} because {clause}."
    cost: 0.35
    examples:
      - text: "The council closed the pool because it leaked badly."
        gives: "The council closed the pool. This was because it leaked badly."

  - id: as-reason
    when: {joins: subordinate, connective: [as], holds: [subject, gives_reason, not fronted]}
    unless: [unsafe, modified, complement, comparing, hedged, loose_end, host_progressive, [negated_scope, not comma]]
    rewrite: "{host}. This {be} because {clause}."
    cost: 0.35
    examples:
      - text: "We took the coast road, as the pass was too dangerous."
        gives: "We took the coast road. This was because the pass was too dangerous."

  - id: before
    when: {joins: subordinate, connective: [before], holds: host_past}
    unless: [unsafe, modified, measured, shared_scope, unrealised, negated, perfect, loose_end, host_placed,
      [subject, not past], [not subject, dangling], [fronted, not opening], [fronted, host_stative]]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: 0.4
    examples:
      - text: "She taught in Leeds before moving to Lisbon."
        gives: "She taught in Leeds. Afterwards, she moved to Lisbon."
      - {text: "He died before he finished the book.", whole: true}

  - id: after
    when: {joins: subordinate, connective: [after], holds: [host_past, not fronted]}
    unless: [unsafe, modified, measured, shared_scope, loose_end, host_placed, [subject, not past], [not subject, dangling]]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: 0.5
    examples:
      - text: "He opened a shop after leaving the army."
        gives: "He opened a shop. Before that, he had left the army."

  - id: measured-time
    when: {joins: subordinate, connective: [after, before], holds: [subject, past, host_past, not fronted]}
    unless: [unsafe, comma, negated_scope, hedged, loose_end, host_placed, [not measured, not modified]]
    rewrite: "{host}. This was {marker} {clause}."
    cost: 0.5
    examples:
      - text: "She left the board three days after the audit was published."
        gives: "She left the board. This was three days after the audit was published."

  - id: happened
    note: '"When" may give a time or a reason, and this leaves it open.'
    when: {joins: subordinate, connective: [when], holds: [subject, past, host_past, not fronted]}
    unless: [unsafe, modified, shared_scope, loose_end, host_placed, distant, host_stative, host_progressive,
      stative, progressive, perfect]
    rewrite: "{host}. This happened {marker} {clause}."
    cost: 0.55
    examples:
      - text: "The barn burned down when lightning struck the roof."
        gives: "The barn burned down. This happened when lightning struck the roof."

  - id: when-first
    when: {joins: subordinate, connective: [when], holds: [opening, subject, past, host_past]}
    unless: [unsafe, modified, stative, progressive, negated, quantified]
    rewrite: "{clause}. Then {host}."
    cost: 0.6
    examples:
      - text: "When the bell rang, the pupils left the room."
        gives: "The bell rang. Then the pupils left the room."
      - {text: "When the light is red, drivers must stop.", whole: true}

  - id: after-first
    when: {joins: subordinate, connective: [after], holds: [opening, host_past]}
    unless: [unsafe, modified, shared_scope, [not subject, dangling], [subject, not past]]
    rewrite: "{clause}. {Inverse}, {host}."
    cost: 0.6
    examples:
      - text: "After the tannery closed, otters returned to the river."
        gives: "The tannery closed. Afterwards, otters returned to the river."
      - text: "After leaving school, Tom Reyes joined the navy."
        gives: "Tom Reyes left school. Afterwards, Reyes joined the navy."

  - id: subject-described
    when: {joins: [relative, apposition], holds: [opening, of_subject, not in_brackets]}
    unless: [unsafe, quantified]
    rewrite: ["{clause}. {Host}.", "{host}. {Clause}."]
    cost: 0.6
    examples:
      - text: "The bridge, which was built in 1931, carries two railway lines."
        gives: "The bridge was built in 1931. It carries two railway lines."
      - {text: "Pupils who miss the bus must walk.", whole: true}

  - id: participle-first
    note: It may tell what came first, so it keeps its place.
    when: {joins: participle, holds: [opening, of_subject, not in_brackets]}
    unless: [unsafe, quantified, dangling, host_ability]
    rewrite: "{clause}. {Host}."
    cost: 0.6
    examples:
      - text: "Founded in 1902, the school has four hundred pupils."
        gives: "The school was founded in 1902. It has four hundred pupils."
      - {text: "Left untreated, the wound can turn septic.", whole: true}

  - id: described
    when: {joins: [relative, apposition], connective: [who, which, whose, none]}
    unless: [unsafe, quantified, runs_on]
    rewrite: "{host}. {Clause}."
    cost: 0.65
    examples:
      - text: "The club hired Tom Reyes, a former goalkeeper."
        gives: "The club hired Tom Reyes. Reyes is a former goalkeeper."

  - id: birth
    when: {joins: participle, holds: in_brackets}
    unless: [unsafe]
    rewrite: "{host}. {Clause}."
    cost: 1
    examples:
      - text: "Tom Reyes (born 2 May 1970) is a Spanish painter."
        gives: "Tom Reyes is a Spanish painter. Reyes was born on 2 May 1970."

  - id: tree
    note: A tree need not cover its sentence, so it may come from inside a clause or a quotation.
    when: {joins: [clauses, verb_phrases, complements, subordinate]}
    unless: [question, anothers_claim, interrupted, host_unfinished, badly_opened, [subordinate, host_placed],
      [host_is_dummy, not subject], [modified, loose_host], [modified, host_present, not fronted],
      [subordinate, reported, attributed], [doubtful, unclosed], [nonfinite, reported], after_statement,
      nearer_subject, [verb_phrases, after_twin]]
    examples:
      - text: "The baker sought the contract but withdrew before the vote."
        gives: "<DR> COMPARISON:CONTRAST <ARG1> The baker sought the contract <ARG2> The baker withdrew before the vote <EOS>"
      - {text: "The minister denied that the bank failed because he cut the rate.", whole: true}
