description: The paper's lexicon, with "However" and the common subordinators that it lacks.
extends: paper

classes:
  # Their plurals are lower-cased when they no longer open a sentence.
  common_nouns: [$people, $things]

# A sense with an id from the extended file adds to that sense.
senses:
  - id: however
    relation: COMPARISON:CONTRAST
    inverse: although
    adverbials: [however]
    coordinators: [but]
    subordinators: [although, though]
    conjuncts: [however]
    synthesize: [but, however, although]

  - id: nevertheless
    adverbials: [nonetheless]
    split: [however]

  - id: although
    subordinators: [even though, though]
    split: [however, nevertheless]

  - id: before-that
    subordinators: [after, since]
    conjuncts: [previously]
    synthesize: [after, previously]
    front: [after]
    split: [before that]

  - id: afterwards
    conjuncts: [afterwards]

  - id: therefore
    inverse: because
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

  - id: meanwhile
    subordinators: [when]

readings:
  - {markers: [which means, which means that], sense: none}  # a verb, which the split keeps
  - {markers: [when], when: [generic], sense: none}
  - {markers: [when], sense: meanwhile}
  - {markers: [since], when: [past], unless: [fronted, comma], sense: before-that}
  - {markers: [since], when: [past, host_perfect], sense: before-that}
  - {markers: [since], when: [nonfinite], sense: before-that}
  - {markers: [since], sense: because}
