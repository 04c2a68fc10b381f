description: Where a sentence is cut, and how. Every splitting lexicon starts with these rules.

# A guard names a list of conditions for `unless`. `discosplit rules conditions` describes each.
guards:
  # Both statements must be the writer's own, and the parse must be sound.
  unasserted: [question, reported, conditional, correlative]
  unsafe: [unasserted, unfinished, in_quotation, embedded, attributed, long, restrictive, doubtful, stray_verb, leaves_fragment]
  # The clause takes its subject from the host, and whatever stands over that.
  shared_scope: [quantified, negated_scope, hedged]
  loose_end: [runs_on, after_clause]

classes:
  whom_or_which: [whom, which]
  of_which: [all of $whom_or_which, both of $whom_or_which, some of $whom_or_which, many of $whom_or_which,
    most of $whom_or_which, several of $whom_or_which, none of $whom_or_which, one of $whom_or_which,
    two of $whom_or_which, three of $whom_or_which, each of $whom_or_which, half of $whom_or_which]
  contrasts: [but, yet]
  concessions: [although, though, even though]
  # A verb phrase keeps these after its subject: "She later moved."
  medial_adverbs: [then, later, also, eventually, therefore, thus, further, previously]

# The first rule that fits gives the split, at its most even place. Further rewrites give further references.
rules:
  - id: semicolon
    when: {joins: splice}
    unless: [unsafe, under_clause]
    rewrite: "{host}. {Clause}."
    cost: -0.5

  - id: but-later
    when: {joins: [clauses, verb_phrases], connective: [but later, but afterwards, "but, after that", but before that]}
    unless: [unsafe, under_clause, quantified, after_clause, host_linked]
    rewrite: "{host}. However, {adverbial} {clause}."
    cost: -0.3

  - id: and-is-also
    when: {joins: verb_phrases, connective: [and is also]}
    unless: [unsafe, under_clause, shared_scope, after_clause]
    rewrite: "{host}. {Clause}."

  - id: marked-clauses
    when: {joins: clauses, relation: marked}
    unless: [unsafe, under_clause, [after_clause, not comma], [host_linked, contrast]]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: -0.3

  - id: and-clauses
    when: {joins: clauses, connective: [and]}
    unless: [unsafe, under_clause, [after_clause, not comma]]
    rewrite: "{host}. {Clause}."
    cost: -0.2

  - id: marked-verb-phrases
    when: {joins: [verb_phrases, complements], relation: marked}
    unless: [unsafe, under_clause, quantified, hedged, after_twin, [after_clause, not comma], [negated_scope, not contrast], [host_linked, contrast]]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: -0.1

  - id: shared-subject
    when: {joins: [verb_phrases, complements], relation: none}
    unless: [unsafe, under_clause, shared_scope, after_twin, [after_clause, not comma]]
    rewrite: "{host}. {Clause}."

  - id: although-first
    when: {joins: subordinate, connective: [$concessions, whereas, while, whilst], relation: "COMPARISON:CONTRAST", holds: [opening, subject, not nonfinite]}
    unless: [unsafe, modified]
    rewrite: "{clause}. However, {host}."
    cost: 0.3

  - id: although
    when: {joins: subordinate, connective: [$concessions, whereas], holds: [subject, not nonfinite, not fronted]}
    unless: [unsafe, modified, runs_on, host_linked, [after_clause, not comma]]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: 0.1

  - id: while
    when: {joins: subordinate, connective: [while, whilst], holds: [subject, comma, not nonfinite, not fronted]}
    unless: [unsafe, modified, runs_on]
    rewrite: "{host}. Meanwhile, {clause}."

  - id: where
    when: {joins: relative, connective: [where], holds: [subject, not fronted]}
    unless: [unsafe, runs_on]
    rewrite: "{host}. There, {clause}."

  - id: when
    when: {joins: relative, connective: [when], holds: [subject, past, not fronted]}
    unless: [unsafe, runs_on]
    rewrite: "{host}. At that time, {clause}."

  - id: which-consequence
    when: {joins: relative, connective: [which], holds: [comma, consequence, not fronted]}
    unless: [unsafe, runs_on, negated_scope]
    rewrite: "{host}. This {predicate}."

  - id: relative
    when: {joins: relative, connective: [who, which, that, whose, whom, $of_which], holds: not fronted}
    unless: [unsafe, runs_on, quantified, [negated_scope, not comma]]
    rewrite: "{host}. {Clause}."
    cost: 0.1

  - id: because-first
    when: {joins: subordinate, connective: [because, since], relation: "CONTINGENCY:CAUSE", holds: [subject, not nonfinite]}
    unless: [unsafe, modified, complement, [not fronted, negated_scope], [fronted, not opening], loose_end, [not fronted, opens_linked], hedged, [not fronted, host_modal]]
    rewrite: "{clause}. {Inverse}, {host}."
    cost: 0.3

  - id: because
    when: {joins: subordinate, connective: [because, since], relation: "CONTINGENCY:CAUSE", holds: [subject, not nonfinite, not fronted]}
    unless: [unsafe, modified, complement, [negated_scope, not comma], loose_end, hedged]
    rewrite: "{host}. This {be} because {clause}."
    cost: 0.35

  - id: as
    note: Only a state or a negation shows that "as" gives a reason, and not a time.
    when: {joins: subordinate, connective: [as], holds: [subject, gives_reason, not fronted]}
    unless: [unsafe, modified, complement, [negated_scope, not comma], loose_end, hedged]
    rewrite: "{host}. This {be} because {clause}."
    cost: 0.35

  - id: after-first
    when: {joins: subordinate, connective: [after], holds: [opening, host_past]}
    unless: [unsafe, modified, shared_scope, [not subject, dangling], [subject, not past]]
    rewrite: "{clause}. {Inverse}, {host}."
    cost: 0.6

  - id: participle-consequence
    when: {joins: participle, holds: [consequence, not fronted]}
    unless: [unsafe, negated_scope, hedged, loose_end]
    rewrite: "{host}. This {predicate}."

  - id: participle
    when: {joins: participle, holds: not fronted}
    unless: [unsafe, shared_scope, dangling, loose_end]
    rewrite: "{host}. {Clause}."
    cost: 0.1

  - id: subject-described
    when: {joins: [relative, apposition, participle], holds: [opening, of_subject]}
    unless: [unsafe, quantified, [participle, dangling]]
    rewrite: "{clause}. {Host}."
    cost: 0.6

  - id: described
    when: {joins: [relative, apposition], connective: [who, which, whose, none]}
    unless: [unsafe, quantified, runs_on]
    rewrite: "{host}. {Clause}."
    cost: 0.65

  - id: which-unsettled
    note: '"This" leaves open what "which" left open.'
    when: {joins: relative, connective: [which], holds: [comma, not fronted, not plural]}
    unless: [unsafe, runs_on, negated_scope]
    rewrite: "{host}. This {predicate}."
    cost: 0.2

  - id: before
    when: {joins: subordinate, connective: [before], holds: host_past}
    unless: [unsafe, modified, measured, shared_scope, unrealised, [subject, not past], negated, [not subject, dangling], loose_end, host_short]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: 0.4

  - id: after
    when: {joins: subordinate, connective: [after], holds: [host_past, not fronted]}
    unless: [unsafe, modified, measured, shared_scope, [subject, not past], [not subject, dangling], loose_end, host_short]
    rewrite: "{host}. {Adverbial}, {clause}."
    cost: 0.5

  - id: tree
    when: {joins: [clauses, verb_phrases, complements, subordinate]}
    unless: [question, anothers_claim, interrupted, host_unfinished, clause_doubtful, host_short]
