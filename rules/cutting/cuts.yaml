description: Where a sentence is cut, and how. Every splitting lexicon starts with these rules.

# A guard names a list of conditions for `unless`. `discosplit rules conditions` describes each.
guards:
  # The writer must assert both statements. What a comma sets off after a noun is asserted even inside the writer's own report.
  unasserted: [question, in_quotation, restrictive, [conditional, not remark], correlative, [reported, not remark], [reported, anothers_claim],
    attributed, framed, shared_ending, under_reason, purpose, [participle, intended], [consequence, intended]]
  # Both parts must be sentences. Whether the parse is right is for the judge to say.
  misparsed: [unfinished, long, host_incomplete, clause_incomplete, shares_object, gapped, disagrees, leaves_fragment, dashed, badly_opened,
    [subordinate, loose_host], [loosely_spliced, loose_host], [verb_phrases, host_is_dummy], [subordinate, goes_on]]
  unsafe: [unasserted, embedded, misparsed, long_repeat]
  # The clause takes its subject from the host, and with it whatever stands over that.
  shared_scope: [quantified, negated_scope, hedged]
  loose_end: [runs_on, after_clause, turns_again, host_compound]
  # For the rules that say a source or an opening twice.
  sourced_in_doubt: [question, in_quotation, conditional, correlative, [attributed, not short_tag], under_reason, misparsed, shared_scope]
  framed_in_doubt: [question, in_quotation, correlative, reported, attributed, under_reason, embedded, misparsed, shared_scope,
    after_clause, [clauses, comma]]
  # The code reads these two by name. Data has sentences to spare, so it takes no split or tree where one holds.
  # Such a split is often clumsy, which the judge does not look at.
  doubtful_split: [unsettled, may_still_hold, [fronted, not of_subject, not subordinate]]
  doubtful_tree: [question, in_quotation, embedded, conditional, reported, anothers_claim, attributed, interrupted, modified,
    [subordinate, not fronted, negated_scope], host_unfinished, badly_opened, disagrees, after_statement]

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
      - {refused_by: attributed, whole: true, text: "The bridge is safe, the engineer said."}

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
    unless: [unsafe, under_clause, [host_contrast, contrast], clause_linked]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: -0.3
    examples:
      - text: "The road was icy, but the bus left on time."
        gives: "The road was icy. However, the bus left on time."
      - text: "The pump failed, so the cellar flooded."
        gives: "The pump failed. As a result, the cellar flooded."
      - {refused_by: in_quotation, whole: true, text: 'The coach said, "We played well, but the pitch was poor."'}
      - {refused_by: question, whole: true, text: "The road was icy, but the bus left on time?"}
      - {refused_by: attributed, whole: true, text: "According to the driver, the road was icy, but the bus left on time."}
      - {refused_by: purpose, whole: true, text: "You must label each jar so the cook knows its date."}
      - {refused_by: unfinished, whole: true, text: "The road was icy, but the bus left on time"}
      - {refused_by: dashed, whole: true, text: "The road was icy — a lorry had leaked water, but nobody noticed — and stayed closed."}

  - id: and-clauses
    when: {joins: clauses, connective: [and]}
    unless: [unsafe, under_clause]
    rewrite: "{host}. {Clause}."
    cost: -0.2
    examples:
      - text: "The crew mended the nets and the boats left the harbour."
        gives: "The crew mended the nets. The boats left the harbour."
      - {refused_by: reported, whole: true, text: "The clerk denied that the roof leaked and the floor was wet."}
      - {refused_by: conditional, whole: true, text: "Unless the pump is mended, the roof leaks and the floor gets wet."}
      - {refused_by: framed, whole: true, text: "Under the proposed rules, tenants pay the deposit and landlords insure the house."}
      - {refused_by: under_reason, text: "We stayed at home because the road was icy and the buses had stopped."}
      - {refused_by: clause_incomplete, whole: true, text: "That was the word the man spoke, and of which his son heard only the end."}
      - {refused_by: leaves_fragment, text: "The plan has two parts: the council buys the land, and a trust builds the homes."}
      - {refused_by: badly_opened, whole: true, text: "The fee was small, and not a penny of it was ever repaid."}
      - {refused_by: gapped, whole: true, text: "Two walkers were killed in the storm and six injured on the ridge."}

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
    unless: [unsafe, under_clause, quantified, hedged, after_twin,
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
    unless: [unsafe, under_clause, shared_scope, after_twin]
    rewrite: "{host}. {Clause}."
    examples:
      - text: "The museum will close in May and reopen in the autumn."
        gives: "The museum will close in May. It will reopen in the autumn."
      - text: "Maria Okafor was born in Leeds and studied law in York."
        gives: "Maria Okafor was born in Leeds. Okafor studied law in York."
        never: "Maria Okafor was born in Leeds. She studied law in York."
      - {refused_by: quantified, whole: true, text: "No ship entered the bay and left the harbour unharmed."}
      - {refused_by: negated_scope, whole: true, text: "She did not sell the farm and move to Leeds."}
      - {refused_by: disagrees, whole: true, text: "The squad returns from a mission and are told to wait outside."}
      - {refused_by: shared_ending, text: "The mice were healthy and bred normally, suggesting that the gene is idle."}
      - {refused_by: hedged, whole: true, text: "The clerk allegedly took the money and hid it in a barn."}
      - {refused_by: shares_object, whole: true, text: "She wrote and directed the film."}
      - {refused_by: correlative, whole: true, text: "She both runs the bakery and teaches the apprentices."}
      - {refused_by: embedded, whole: true, text: "She bought a van to carry the flour and deliver the bread."}
      - {refused_by: host_incomplete, whole: true, text: "Built in 1931 and raised in 1958."}
      - {refused_by: host_is_dummy, whole: true, text: "There was a mill here and is still a weir."}
      - {refused_by: long_repeat, whole: true, text: "The manner of the attack surprised the generals and worried the king."}
      - {text: "He either sold the farm or lost it in a bet.", whole: true}

  - id: same-source
    when: {joins: clauses, relation: none, holds: one_source}
    unless: [sourced_in_doubt]
    rewrite: "{host}. {Source} {clause}."
    cost: 0.2
    examples:
      - text: "The clerk said that the roof leaked and the floor was wet."
        gives: "The clerk said that the roof leaked. The clerk also said that the floor was wet."

  - id: same-source-marked
    when: {joins: clauses, connective: contrasts, holds: one_source}
    unless: [sourced_in_doubt, host_contrast, clause_linked]
    rewrite: "{host}. {Adverbial}, {source} {clause}."
    cost: 0.2
    examples:
      - text: "She said that the road was icy but that the bus had left on time."
        gives: "She said that the road was icy. However, she said that the bus had left on time."

  - id: same-tag
    when: {joins: [clauses, verb_phrases], connective: [and], holds: short_tag}
    unless: [sourced_in_doubt, embedded, framed, reported]
    rewrite: "{host}, {source}. {Clause}."
    cost: 0.3
    examples:
      - text: "The driver was taken to hospital and the road was closed overnight, police said."
        gives: "The driver was taken to hospital, police said. The road was closed overnight, police said."

  - id: same-tag-marked
    when: {joins: [clauses, verb_phrases], connective: contrasts, holds: short_tag}
    unless: [sourced_in_doubt, embedded, framed, reported, host_contrast, clause_linked]
    rewrite: "{host}, {source}. {Adverbial}, {clause}."
    cost: 0.3
    examples:
      - text: "The roof leaks in two places, but the walls are sound, she said."
        gives: "The roof leaks in two places, she said. However, the walls are sound, she said."

  - id: same-opening
    when: {joins: [clauses, verb_phrases], connective: [and], holds: short_opening}
    unless: [framed_in_doubt, [conditional, not opens_with_if]]
    rewrite: "{host}. {Opening} {clause}."
    cost: 0.7
    examples:
      - text: "If it rains, the roof leaks and the floor gets wet."
        gives: "If it rains, the roof leaks. If it rains, the floor gets wet."

  - id: same-condition
    when: {joins: [clauses, verb_phrases], connective: [and], holds: [opens_with_if, not short_opening]}
    unless: [framed_in_doubt]
    rewrite: "{host}. In that case, {clause}."
    cost: 0.7
    examples:
      - text: "If the tenant pays the rent more than a week late, the landlord may charge interest and may end the lease."
        gives: "If the tenant pays the rent more than a week late, the landlord may charge interest. In that case, the landlord may end the lease."

  - id: orders
    when: {joins: verb_phrases, connective: [and], holds: orders}
    unless: [unasserted, unfinished, negated_scope, after_clause, ends_in_infinitive, leaves_fragment]
    rewrite: "{host}. {Predicate}."
    examples:
      - text: "Rinse the lentils in cold water and chop the onions finely."
        gives: "Rinse the lentils in cold water. Chop the onions finely."

  - id: orders-in-turn
    when: {joins: verb_phrases, connective: [then, and then], holds: orders}
    unless: [unasserted, unfinished, negated_scope, after_clause, ends_in_infinitive, leaves_fragment]
    rewrite: "{host}. Then {predicate}."
    examples:
      - text: "Unplug the printer, then open the rear cover."
        gives: "Unplug the printer. Then open the rear cover."

  - id: aim-first
    when: {joins: subordinate, connective: [to, in order to], holds: [opening, deliberate, host_past]}
    unless: [unasserted, embedded, unfinished, points_ahead, negated_scope]
    rewrite: "The aim was to {predicate}. To this end, {host}."
    cost: 0.9
    examples:
      - text: "To measure the leak, we filled the tank with dyed water."
        gives: "The aim was to measure the leak. To this end, we filled the tank with dyed water."

  - id: aim
    when: {joins: subordinate, connective: [to, in order to], holds: [not fronted, deliberate, host_past]}
    unless: [unasserted, embedded, unfinished, shared_scope, after_clause, runs_on, brief_host, host_compound]
    rewrite: "{host}. This was done to {predicate}."
    cost: 0.9
    examples:
      - text: "The soil samples were frozen overnight in liquid nitrogen in order to stop the reaction."
        gives: "The soil samples were frozen overnight in liquid nitrogen. This was done to stop the reaction."

  - id: for-reason
    note: '"For" gives evidence as often as a cause, so it stays.'
    when: {joins: [subordinate, clauses], connective: [for], holds: [subject, not nonfinite]}
    unless: [unsafe, runs_on]
    rewrite: "{host}. For {clause}."
    cost: 0.35
    examples:
      - text: "We lit the lamps early, for the sky had grown very dark."
        gives: "We lit the lamps early. For the sky had grown very dark."

  - id: introduced
    when: {joins: relative, connective: [who, which, that], holds: [restrictive, newly_named, not fronted]}
    unless: [question, in_quotation, conditional, reported, attributed, embedded, misparsed, shared_scope, host_modal,
      modal, runs_on, host_is_dummy]
    rewrite: "{host}. {Clause}."
    cost: 0.9
    examples:
      - text: "The council bought a disused chapel that stands beside the canal."
        gives: "The council bought a disused chapel. The chapel stands beside the canal."

  - id: while
    note: It mostly only sets two things side by side, and "By contrast" would say more.
    when: {joins: subordinate, connective: [while, whilst], holds: [subject, not nonfinite, not fronted]}
    unless: [unsafe, modified, runs_on, [not comma, not past, not side_by_side], [not comma, same_subject],
      [not comma, negated_scope], [not comma, after_clause], [host_present, present, not progressive, not host_progressive],
      [comma, not actor, not progressive, not host_progressive]]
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
    when: {joins: subordinate, connective: [while, whilst], holds: [comma, subject, not nonfinite, not fronted]}
    unless: [unsafe, modified, runs_on, [side_by_side, present], same_subject, progressive, host_progressive, [past, actor]]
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
    unless: [unsafe, runs_on, inside_host, points_already, [negated_scope, host_modal], [participle, hedged]]
    rewrite: "{host}. This {predicate}."
    examples:
      - text: "A lorry hit the bridge, causing long delays."
        gives: "A lorry hit the bridge. This caused long delays."
      - text: "The river burst its banks, which forced the school to close."
        gives: "The river burst its banks. This forced the school to close."
      - {refused_by: intended, whole: true, text: "The council hopes to widen the lane, making deliveries easier."}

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
    unless: [unsafe, quantified, runs_on, inside_host, [negated_scope, not comma], [after_clause, subject],
      [consequence, not of_subject]]
    rewrite: "{host}. {Clause}."
    cost: 0.1
    examples:
      - text: "The prize went to Anna Reyes, who runs a bakery in Leeds."
        gives: "The prize went to Anna Reyes. Reyes runs a bakery in Leeds."
      - {refused_by: restrictive, whole: true, text: "The police questioned the man who lives next door."}
      - {refused_by: runs_on, text: "The plan went to the senate, which has two chambers; the mayor opposed it."}

  - id: participle
    when: {joins: participle, holds: [not fronted, not unsettled]}
    unless: [unsafe, shared_scope, dangling, untimed, in_list, runs_on]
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
    unless: [unsafe, runs_on, acts, far, may_still_hold, points_already, negated_scope, inside_host, [participle, dangling], [participle, hedged]]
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
    unless: [unsafe, modified, complement, hedged, runs_on, after_clause, turns_again, tells, [fronted, not opening], [not fronted, host_compound],
      [not fronted, negated_scope],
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
    unless: [unsafe, modified, complement, hedged, loose_end, points_already, host_points_back, short, [negated_scope, not comma]]
    rewrite: "{host}. This {be} because {clause}."
    cost: 0.35
    examples:
      - text: "The council closed the pool because it leaked badly."
        gives: "The council closed the pool. This was because it leaked badly."
      - {refused_by: host_compound, text: "The council drained the pool and closed the gym because it leaked badly."}
      - {refused_by: after_clause, text: "The council fined the man who closed the pool because it leaked badly."}
      - {refused_by: turns_again, text: "The council closed the pool because it leaked, although the town protested."}
      - {refused_by: goes_on, text: "The council closed the pool because it had two faults: a leak and a crack."}
      - {refused_by: loose_host, whole: true, text: "The council closed the pool in part because it leaked badly."}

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
    when: {joins: subordinate, connective: [after], holds: [host_past, not fronted, not subject]}
    unless: [unsafe, modified, measured, shared_scope, loose_end, host_placed, dangling]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: 0.5
    examples:
      - text: "He opened a shop after leaving the army."
        gives: "He opened a shop. Before that, he had left the army."

  - id: came-after
    note: '"Before that" would lose the cause that "after" often implies.'
    when: {joins: subordinate, connective: [after], holds: [subject, past, host_past, not fronted]}
    unless: [unsafe, modified, measured, shared_scope, loose_end, host_placed, brief_host]
    rewrite: "{host}. This came {marker} {clause}."
    cost: 0.5
    examples:
      - text: "The council closed the outdoor pool on Monday after a swimmer fell ill."
        gives: "The council closed the outdoor pool on Monday. This came after a swimmer fell ill."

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
      stative, progressive, perfect, comma]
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
    unless: [unsafe, quantified, may_still_hold]
    rewrite: ["{clause}. {Host}.", "{host}. {Clause}."]
    cost: 0.6
    examples:
      - text: "The bridge, which was built in 1931, carries two railway lines."
        gives: "The bridge was built in 1931. It carries two railway lines."
      - {text: "Pupils who miss the bus must walk.", whole: true}

  - id: participle-first
    note: It may tell what came first, so it keeps its place.
    when: {joins: participle, holds: [opening, of_subject, not in_brackets]}
    unless: [unsafe, quantified, dangling, host_ability, active_participle]
    rewrite: "{clause}. {Host}."
    cost: 0.6
    examples:
      - text: "Founded in 1902, the school has four hundred pupils."
        gives: "The school was founded in 1902. It has four hundred pupils."
      - {text: "Left untreated, the wound can turn septic.", whole: true}

  - id: described
    when: {joins: [relative, apposition], connective: [who, which, whose, none]}
    unless: [unsafe, quantified, runs_on, may_still_hold, [relative, inside_host, not fronted], [relative, consequence, not of_subject]]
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
    unless: [denied, [subordinate, host_placed], [modified, loose_host], [modified, host_present, not fronted], [verb_phrases, after_twin]]
    examples:
      - text: "The baker sought the contract but withdrew before the vote."
        gives: "<DR> COMPARISON:CONTRAST <ARG1> The baker sought the contract <ARG2> The baker withdrew before the vote <EOS>"
      - {text: "The minister denied that the bank failed because he cut the rate.", whole: true}
