description: Table 2 of Cripwell et al. (2021), with Table 4's "After this" and "Before this".
extends: ../words/linking.yaml

senses:
  - id: afterwards
    relation: TEMPORAL:ASYNCHRONOUS
    direction: forward
    inverse: before-that
    adverbials: [afterwards, after this, after that, afterward, thereafter, later]
    not_before: time_spans
    coordinators: [and afterwards, but afterwards, after which, and after this, "but, after that", and then,
      and later, but later, and thereafter]
    conjuncts: [then, after that, after this, later, thereafter]
    subordinators: [before]
    prepositions: [followed by]
    doubtful: [and so]
    synthesize: [and afterwards, after which, and after this, and then, and later, before]
    front: [before]

  - id: eventually
    relation: TEMPORAL:ASYNCHRONOUS
    direction: forward
    inverse: before-that
    adverbials: [eventually]
    coordinators: [and eventually]
    conjuncts: [eventually]
    synthesize: [and eventually, eventually]

  - id: next
    relation: TEMPORAL:ASYNCHRONOUS
    direction: forward
    inverse: before-that
    adverbials: [next]
    not_before: time_spans
    coordinators: [and then]
    conjuncts: [next]
    synthesize: [and then, next]

  - id: in-turn
    relation: TEMPORAL:ASYNCHRONOUS
    direction: forward
    adverbials: [in turn]
    coordinators: [and in turn]
    conjuncts: [in turn]
    prepositions: ["which, in turn"]
    synthesize: [and in turn, in turn]

  - id: before-that
    relation: TEMPORAL:ASYNCHRONOUS
    direction: backward
    inverse: afterwards
    adverbials: [before this, before that, previously, earlier]
    not_before: time_spans
    coordinators: [but before that, although before that, and previously]
    conjuncts: [before that, prior to this, earlier]
    subordinators: [when]
    doubtful: [recently]
    synthesize: [before that, prior to this, earlier]

  - id: meanwhile
    relation: TEMPORAL:SYNCHRONY
    adverbials: [meanwhile, in the meantime]
    coordinators: [but in the meantime, while in the meantime]
    conjuncts: [meanwhile, in the meantime]
    subordinators: [while, whilst]
    synthesize: [meanwhile, while]

  - id: simultaneously
    relation: TEMPORAL:SYNCHRONY
    adverbials: [simultaneously]
    coordinators: [and simultaneously]
    conjuncts: [simultaneously]
    subordinators: [while]
    synthesize: [and simultaneously, while]

  - id: therefore
    relation: CONTINGENCY:CAUSE
    direction: forward
    adverbials: [therefore, as a result, consequently, thus, accordingly]
    coordinators: [so, and so, and as such, and as a result, and therefore, and thus, which means,
      which means that, so that]
    conjuncts: [accordingly, as such, as a result, consequently, therefore, thus, thusly]
    prepositions: [resulting in]
    doubtful: [however, with]
    synthesize: [so, and so, and as a result, and therefore, and thus, consequently, therefore]

  - id: nevertheless
    relation: COMPARISON:CONTRAST
    inverse: although
    adverbials: [nevertheless]
    coordinators: [but, yet]
    conjuncts: [nevertheless, none the less, however]
    synthesize: [but, yet, nevertheless]

  - id: although
    relation: COMPARISON:CONTRAST
    subordinators: [although]
    synthesize: [although]
    front: [although]

  - id: by-contrast
    relation: COMPARISON:CONTRAST
    inverse: whereas
    adverbials: [by contrast, in contrast, by comparison, in comparison]
    coordinators: [and in contrast]
    conjuncts: [by contrast, in contrast, by comparison, in comparison]
    subordinators: [whereas, while, whilst]
    prepositions: [compared to]
    synthesize: [whereas, while, by contrast]

  - id: whereas
    relation: COMPARISON:CONTRAST
    subordinators: [whereas]
    synthesize: [whereas]
    front: [whereas]

  - id: on-the-other-hand
    relation: COMPARISON:CONTRAST
    adverbials: [on the other hand, conversely]
    coordinators: [but, but on the other hand, and on the other hand, and conversely]
    conjuncts: [on the other hand, conversely]
    synthesize: [but, but on the other hand, on the other hand]

  - id: in-addition
    relation: EXPANSION:CONJUNCTION
    adverbials: [in addition, additionally, also, furthermore, moreover]
    coordinators: [and additionally, and also, and is also, and furthermore, and further]
    conjuncts: [additionally, further, furthermore, moreover, besides this]
    prepositions: [aside from, in addition to]
    doubtful: [while, indeed]
    synthesize: [and additionally, and furthermore, additionally, furthermore, moreover]

  - id: besides
    relation: EXPANSION:CONJUNCTION
    adverbials: [besides]
    not_before: [$determiners, "*ing"]
    conjuncts: [besides, moreover]
    synthesize: [besides, moreover]

  - id: similarly
    relation: EXPANSION:CONJUNCTION
    adverbials: [similarly, likewise]
    coordinators: [and likewise, and similarly]
    conjuncts: [likewise, similarly]
    synthesize: [and likewise, and similarly, likewise, similarly]

  - id: for-example
    relation: EXPANSION:INSTANTIATION
    adverbials: [for example, for instance]
    conjuncts: [for example, for instance]
    prepositions: [such as]
    synthesize: [for example, for instance]

  - id: in-particular
    relation: EXPANSION:INSTANTIATION
    adverbials: [in particular]
    conjuncts: [in particular]
    synthesize: [in particular]

  - id: instead
    relation: EXPANSION:ALTERNATIVE
    adverbials: [instead, rather]
    coordinators: [but instead, but rather]
    conjuncts: [instead, rather]
    doubtful: [though]
    synthesize: [instead]

# Which sense a connective has in a sentence. A fitting line with `sense: none` rules it out. Else
# the first line that fits decides, or failing that, the first sense that lists the connective.
readings:
  - {when: [complement], unless: [contrast], sense: none}  # "That is when ..."
  - {when: [long], unless: [comma], sense: none}  # the parse is unreliable
  - {markers: [when, so], when: [short], unless: [host_past, comma], sense: none}  # "It happens when ..."
  - {markers: [when], when: [nonfinite, fronted, host_present], sense: none}  # mostly a condition
  - {markers: [while, whilst], when: [nonfinite], unless: [subject], sense: meanwhile}
  - {markers: [while, whilst], when: [nonfinite, comma], unless: [fronted], sense: none}
  - {markers: [while, whilst], when: [nonfinite, fronted], unless: [subject, verbless, host_past], sense: none}  # time, contrast or addition: unclear
  - {markers: [while, whilst], when: [progressive], unless: [present], sense: meanwhile}
  - {markers: [while, whilst], when: [past, host_past, host_progressive], sense: meanwhile}
  - {markers: [while, whilst], when: [fronted], sense: by-contrast}
  - {markers: [while, whilst], when: [stative, host_stative], sense: by-contrast}
  - {markers: [while, whilst], when: [comma], sense: by-contrast}
  - {markers: [so that], when: [modal], sense: none}  # purpose
  - {markers: [so that], unless: [past], sense: none}
  - {markers: [so, and so], when: [ability, not negated], sense: none}
  - {markers: [so], when: [modal], unless: [comma], sense: none}
  - {markers: [then], sentence_has: [if, when, once, unless], sense: none}  # condition
  - {markers: [but], sentence_has: [not only, not just], sense: none}  # addition
  - {markers: [for example, for instance, in particular, however], when: [embedded], sense: none}
