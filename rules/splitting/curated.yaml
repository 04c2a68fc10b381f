description: The paper's lexicon, with the markers and the forms that people use most.
extends: paper

classes:
  # Their plurals are lower-cased when they no longer open a sentence.
  common_nouns: [$people, $things]
  # These take no comma, and most are connectives only at the start of a sentence.
  bare_adverbials: [but, yet, so, then]
  opening_only: [but, yet, so, still]
  # These are also mined after the subject: "She later moved".
  mined_medially: [also, later, then]
  # These are mined, but say more than the others of their sense, so no reference swaps them in.
  never_offered: [still, at that moment, after this, afterward, thereafter, before this, accordingly, rather,
    by comparison, in comparison, furthermore, moreover, earlier]
  topic_changers: [meanwhile]
  linking_adverbs: [however, nevertheless, nonetheless, then, also, again, so, yet, still, meanwhile, instead]

# A sense with an id from the extended file adds to that sense.
senses:
  - id: however
    relation: COMPARISON:CONTRAST
    inverse: although
    adverbials: [however, but]
    split: [however, but]
    coordinators: [but]
    subordinators: [although, though]
    conjuncts: [however]
    synthesize: [but, however]

  - id: nevertheless
    adverbials: [nonetheless, yet, still]
    split: [however, but]

  - id: although
    subordinators: [even though, though]
    split: [however, but, nevertheless]

  - id: before-that
    subordinators: [after, since]
    conjuncts: [previously]
    synthesize: [after, previously]
    front: [after]
    split: [before that]

  - id: afterwards
    adverbials: [then]
    conjuncts: [afterwards]

  - id: therefore
    inverse: because
    adverbials: [so]
    split: [as a result]

  - id: because
    relation: CONTINGENCY:CAUSE
    direction: backward
    inverse: therefore
    subordinators: [because, since, "'cause", ’cause, cause]
    synthesize: [because]
    front: [because]

  - id: whereas
    split: [by contrast]

  - id: at-that-point
    relation: TEMPORAL:SYNCHRONY
    inverse: when
    adverbials: [at that point, at that time, at that moment]

  - id: when
    relation: TEMPORAL:SYNCHRONY
    subordinators: [when]
    synthesize: [when]
    front: [when]

readings:
  - {markers: [which means, which means that], sense: none}  # a verb, which the split keeps
  - {markers: [while, whilst], when: [comma], unless: [fronted], sentence_has: [also], sense: none}  # addition
  - {markers: [while, whilst], when: [fronted, past, stative, host_past], unless: [perfect, host_stative, host_negated], sense: meanwhile}
  - {markers: [when], when: [generic, host_modal], sense: none}  # a condition
  - {markers: [when], sense: when}
  - {markers: [while, whilst], when: [side_by_side, present, host_present], unless: [progressive, host_progressive], sense: by-contrast}
  - {markers: [since], when: [past], unless: [fronted, comma], sense: before-that}
  - {markers: [since], when: [past, not stative, not negated], unless: [host_past], sense: before-that}
  - {markers: [since], when: [past, host_perfect], unless: [comma], sense: before-that}
  - {markers: [since], when: [measured], sense: none}  # "It has been years since ..."
  - {markers: [since], when: [nonfinite], sense: before-that}
  - {markers: [since], sense: because}

pairs:
  refuse:
    not_a_full_sentence: fragment
    stacked_adverbials: second_adverbial
    not_used_as_connective: [medial_of_another, loose_opener]
  vary_subjects: true
  trees_at_cut: true

guards:
  # Where the sentences are joined, the first must have ended cleanly.
  unjoinable: [first_attributed, timed_perfect, turns_twice]

# These take the place of the paper's forms. A pair draws among those that fit, by their weights.
drop: ["paper-*"]
fusions:
  - id: drop-subject
    form: verb_phrases
    when: {holds: same_subject}
    unless: [unjoinable, first_has_comma]
    joiners: coordinators
    markers: [but, and then, and later, and eventually, and therefore]
    rewrite: "{first} {marker} {predicate}."
    weight: 8
    examples:
      - text: "The baker sought the contract. But she withdrew before the vote."
        gives: "The baker sought the contract but withdrew before the vote."
      - text: "The baker met the mayor. But he refused to sign."
        never: "The baker met the mayor but refused to sign."

  - id: drop-subject-comma
    form: verb_phrases
    when: {holds: same_subject}
    unless: [unjoinable]
    joiners: coordinators
    markers: [but, and then, and later, and eventually, and therefore]
    rewrite: "{first}, {marker} {predicate}."
    weight: 8
    examples:
      - text: "In May, she joined the navy. She later became a teacher."
        gives: "In May, she joined the navy, and later became a teacher."

  - id: and-also
    form: verb_phrases
    when: {adverbial: [also, in addition, additionally, furthermore, moreover], holds: same_subject}
    unless: [unjoinable, first_negated]
    markers: [and also]
    rewrite: "{first} {marker} {predicate}."
    weight: 8
    examples:
      - text: "Anna Reyes runs the bakery. She also teaches at the college."
        gives: "Anna Reyes runs the bakery and also teaches at the college."

  - id: but-instead
    form: verb_phrases
    when: {adverbial: [instead], holds: [same_subject, first_negated]}
    unless: [unjoinable]
    markers: [but instead]
    rewrite: "{first}, {marker} {predicate}."
    weight: 8
    examples:
      - text: "They did not close the pool. Instead, they shortened the hours."
        gives: "They did not close the pool, but instead shortened the hours."

  - id: coordinate
    form: clauses
    unless: [unjoinable]
    joiners: coordinators
    markers: [but, so, and then, and later, and eventually, and as a result, after which, and in turn]
    rewrite: "{first}, {marker} {second}."
    weight: 3
    examples:
      - text: "The road was icy. However, the bus left on time."
        gives: "The road was icy, but the bus left on time."

  - id: and
    form: clauses
    when: {adverbial: [also, in addition, additionally, furthermore, moreover]}
    unless: [unjoinable, same_subject, second_subordinated]
    markers: [and]
    rewrite: "{first}, {marker} {second}."
    weight: 3
    examples:
      - text: "The flat is near the station. Moreover, the rent is low."
        gives: "The flat is near the station, and the rent is low."

  - id: although-second
    form: subordinate
    when: {holds: [subordinable, second_starts_with_subject, not directed]}
    unless: [turns_twice, new_topic]
    joiners: subordinators
    rewrite: "{first}, {marker} {second}."
    weight: 2
    examples:
      - text: "The north is wet. By contrast, the south is dry."
        gives: "The north is wet, whereas the south is dry."

  - id: before-second
    form: subordinate
    when: {holds: [subordinable, second_starts_with_subject, directed]}
    unless: [turns_twice]
    joiners: subordinators
    rewrite: "{first} {marker} {second}."
    weight: 2
    examples:
      - text: "The crew mended the nets. Afterwards, Iceland closed the port."
        gives: "The crew mended the nets before Iceland closed the port."

  - id: fronted
    when: {holds: [subordinable, first_starts_with_subject]}
    unless: [turns_twice, second_subordinated, new_topic]
    joiners: front
    inverse: true
    rewrite: "{Marker} {first}, {second}."
    weight: 3
    examples:
      - text: "The bell rang. At that point, the pupils left the room."
        gives: "When the bell rang, the pupils left the room."

  - id: reversed
    when: {holds: [subordinable, first_starts_with_subject, directed, swappable]}
    unless: [turns_twice, second_subordinated]
    joiners: subordinators
    inverse: true
    rewrite: "{Second} {marker} {first}."
    weight: 3
    examples:
      - text: "The river rose overnight. As a result, the ferry stayed in port."
        gives: "The ferry stayed in port because the river rose overnight."

  - id: before-doing
    form: participle
    when: {adverbial: [then, later, afterwards, after that, eventually], holds: [same_subject, past_events]}
    unless: [unjoinable]
    markers: [before]
    rewrite: "{first} {marker} {participle}."
    weight: 6
    examples:
      - text: "She taught in Leeds. She then moved to Lisbon."
        gives: "She taught in Leeds before moving to Lisbon."

  - id: after-doing
    form: participle
    when: {adverbial: [then, later, afterwards, after that, eventually], holds: [same_subject, subordinable]}
    unless: [unjoinable, first_linked]
    markers: [after]
    rewrite: "{Marker} {first_participle}, {subject} {predicate}."
    weight: 6
    examples:
      - text: "Tom Reyes left school. Then he joined the navy."
        gives: "After leaving school, Tom Reyes joined the navy."

  - id: despite-doing
    form: participle
    when: {adverbial: [but, however, yet, still, nevertheless, nonetheless], holds: [same_subject, subordinable]}
    unless: [unjoinable, first_linked, first_negated]
    markers: [despite]
    rewrite: "{Marker} {first_participle}, {subject} {predicate}."
    weight: 3
    examples:
      - text: "Tom Reyes broke a finger. However, he finished the match."
        gives: "Despite breaking a finger, Tom Reyes finished the match."

  - id: relative-clause
    form: relative
    when: {adverbial: [also, later, then], holds: [same_subject, named_subject, subordinable]}
    unless: [unjoinable, first_linked]
    rewrite: "{subject}, {who} {first_predicate}, {marker} {predicate}."
    weight: 6
    examples:
      - text: "Anna Reyes joined the firm in 1990. She later ran its Lisbon office."
        gives: "Anna Reyes, who joined the firm in 1990, later ran its Lisbon office."

  - id: last-resort
    form: semicolon
    unless: [[turns_twice, contrastive], bare_opener]
    joiners: conjuncts
    rewrite: "{first}; {marker}, {second}."
    weight: 0
    examples:
      - text: "The library offers more than books. For example, visitors can borrow telescopes."
        gives: "The library offers more than books; for example, visitors can borrow telescopes."
