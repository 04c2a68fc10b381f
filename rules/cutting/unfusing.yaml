description: How generate_discofuse undoes a join. Only DiscoFuse's connectives are taken out.
extends: ../words/linking.yaml
drop: "*"

classes:
  common_nouns: [$people, $things]
  # The code reads the next four by name. These may open a second sentence with no comma after them.
  bare_openers: [but, and, yet, additionally, consequently, for example, for instance, furthermore, hence, however,
    moreover, nevertheless, on the other hand, therefore, thus, instead, eventually, meanwhile, then, as a result]
  openers: [$bare_openers, finally, in fact, in particular, in the end, similarly, still, plus, overall]
  # These may also stand between commas after its subject.
  inner_adverbials: [however, for example, for instance, therefore, nevertheless, moreover, meanwhile, on the other hand]
  # A second sentence that opens with one of these shows how it is joined, but DiscoFuse has no label for that.
  other_links: [$coordinators, also, indeed, in addition, besides, likewise, nonetheless, otherwise, again,
    even so, rather, by contrast, in contrast, in other words, of course, after all, that said, afterwards, too]

guards:
  # "Reed says that it failed, but Lee says ..." has left the first report.
  # A ", although ..." after a report is the writer's own, and what is "revealed" is true.
  unasserted: [question, in_quotation, restrictive, conditional, correlative, attributed, framed, under_reason, purpose,
    [participle, intended], [consequence, intended],
    [reported, not known_fact, not tells, not concession], [reported, not known_fact, not subject],
    [reported, not known_fact, not comma]]
  # The host stays whole, so a reason or a remark may hang on any clause in it.
  unsafe: [unasserted, misparsed, [embedded, not subordinate, not relative], [embedded, subordinate, fronted],
    [embedded, subordinate, host_nonfinite]]

senses:
  - {id: but, relation: "COMPARISON:CONTRAST", coordinators: [but, yet], subordinators: [although, whereas, while]}
  - {id: so, relation: "CONTINGENCY:CAUSE", direction: forward, coordinators: [so, so that, meaning, meaning that],
    conjuncts: [hence]}
  - {id: because, relation: "CONTINGENCY:CAUSE", direction: backward, subordinators: [because, since]}

readings:
  - {markers: [but], sentence_has: [not only, not just], sense: none}
  - {markers: [so], unless: [comma], sense: none}  # mostly a purpose, which need not come true
  - {markers: [so that], when: [modal], unless: [comma, ability], sense: none}
  - {markers: [so that], when: [negated_scope], sense: none}
  - {markers: [since], when: [past], unless: [host_past], sense: none}  # time

# The rarer a type, the lower its cost, since a sentence gives its cheapest rows first.
rules:
  - id: cataphora
    when: {joins: participle, holds: [opening, of_subject, not comma]}
    unless: [unsafe, quantified, dangling, host_ability]
    rewrite: "{clause}. {Host}."
    cost: -3
    examples:
      - text: "Fearing a flood, the council closed the bridge."
        gives: "The council feared a flood. The council closed the bridge."

  - id: fronted-connective
    when: {joins: subordinate, connective: [although, since], holds: [opening, subject, not nonfinite]}
    unless: [unsafe, modified]
    rewrite: "{clause}. {Host}."
    cost: -3
    examples:
      - text: "Although the trail is steep, children climb it every weekend."
        gives: "The trail is steep. Children climb it every weekend."

  - id: fronted-description
    when: {joins: subordinate, connective: [although], holds: [opening, verbless]}
    unless: [unsafe, quantified]
    rewrite: "{clause}. {Host}."
    cost: -3
    examples:
      - text: "Although a respected baker, she never won a prize."
        gives: "She was a respected baker. She never won a prize."

  - id: inner-connective
    when: {joins: subordinate, connective: [although, because, whereas, while], holds: [subject, not nonfinite, not fronted]}
    unless: [unsafe, modified, complement, hedged, runs_on,
      [negated_scope, not comma], [host_modal, not comma, not ability]]
    rewrite: &in_order "{host}. {Clause}."
    cost: -2
    examples:
      - text: "The ferry stayed in port because the river rose."
        gives: "The ferry stayed in port. The river rose."
      - {text: "He did not leave because he was angry.", whole: true}

  - id: inner-result
    when: {joins: clauses, connective: [so that, meaning, meaning that, hence]}
    unless: [unsafe, under_clause, [after_clause, not comma]]
    rewrite: *in_order
    cost: -2
    examples:
      - text: "The line ended at the quay, so that the trains had to reverse."
        gives: "The line ended at the quay. The trains had to reverse."

  - id: apposition
    when: {joins: apposition}
    unless: [unsafe, quantified, runs_on]
    rewrite: *in_order
    cost: -1
    examples:
      - text: "Tom Reyes, a former goalkeeper, coaches the team."
        gives: "Tom Reyes coaches the team. Reyes is a former goalkeeper."

  - id: relative-clause
    when: {joins: relative, connective: [who, which, whose], holds: comma}
    unless: [unsafe, quantified, runs_on, [after_clause, subject]]
    rewrite: *in_order
    cost: -1
    examples:
      - text: "The bridge, which was built in 1931, carries two railway lines."
        gives: "The bridge carries two railway lines. The bridge was built in 1931."

  - id: relative-of-all
    when: {joins: relative, connective: [which], holds: [comma, consequence, not fronted]}
    unless: [unsafe, runs_on, inside_host, points_already, negated_scope, [acts, host_stative]]
    rewrite: "{host}. This {predicate}."
    cost: -1.5
    examples:
      - text: "The river burst its banks, which forced the school to close."
        gives: "The river burst its banks. This forced the school to close."

  - id: clauses
    when: {joins: clauses, connective: [and, but, so, yet]}
    unless: [unsafe, under_clause]
    rewrite: *in_order
    examples:
      - text: "The road was icy, but the bus left on time."
        gives: "The road was icy. The bus left on time."

  - id: verb-phrases
    when: {joins: verb_phrases, connective: [and, but, so, yet]}
    unless: [unsafe, under_clause, quantified, hedged, after_twin,
      [negated_scope, not contrast], [host_modal, host_negated]]
    rewrite: *in_order
    examples:
      - text: "The dam was built in 1931 and later raised by ten metres."
        gives: "The dam was built in 1931. The dam was later raised by ten metres."
