description: The splitting paper's ways to fuse a pair. Every splitting lexicon starts with these rules.

# `discosplit rules conditions` describes each condition.
pairs:
  refuse:
    not_a_full_sentence: unparsed
    stacked_adverbials: early_comma

# A pair draws evenly among the forms that fit.
fusions:
  - id: paper-semicolon
    form: semicolon
    unless: [[turns_twice, contrastive]]
    joiners: conjuncts
    rewrite: "{first}; {marker}, {second}."
    examples:
      - text: "The pump failed. Therefore, the cellar flooded."
        gives: "The pump failed; consequently, the cellar flooded."

  - id: paper-coordinate
    form: inner
    unless: [turns_twice, first_attributed, timed_perfect]
    joiners: coordinators
    rewrite: "{first}, {marker} {second}."
    examples:
      - text: "The crew mended the nets. Afterwards, Iceland closed the port."
        gives: "The crew mended the nets, and then Iceland closed the port."

  - id: paper-subordinate
    form: inner
    when: {holds: [subordinable, second_starts_with_subject, directed, not first_has_comma]}
    unless: [turns_twice]
    joiners: subordinators
    rewrite: "{first} {marker} {second}."
    examples:
      - text: "The crew mended the nets. Afterwards, Iceland closed the port."
        gives: "The crew mended the nets before Iceland closed the port."

  - id: paper-subordinate-comma
    form: inner
    when: {holds: [subordinable, second_starts_with_subject]}
    unless: [turns_twice, [directed, not first_has_comma]]
    joiners: subordinators
    rewrite: "{first}, {marker} {second}."
    examples:
      - text: "The north is wet. By contrast, the south is dry."
        gives: "The north is wet, whereas the south is dry."

  - id: paper-second-fronted
    form: reversed
    when: {holds: [subordinable, second_starts_with_subject, first_starts_with_subject, swappable]}
    unless: [turns_twice]
    joiners: front
    rewrite: "{Marker} {second}, {first}."
    examples:
      - text: "The crew mended the nets. Afterwards, Iceland closed the port."
        gives: "Before Iceland closed the port, the crew mended the nets."

  - id: paper-first-fronted
    form: fronted
    when: {holds: [subordinable, first_starts_with_subject]}
    unless: [turns_twice, second_subordinated]
    joiners: front
    inverse: true
    rewrite: "{Marker} {first}, {second}."
    examples:
      - text: "The trail is steep. Nevertheless, children climb it."
        gives: "Although the trail is steep, children climb it."

  - id: paper-reversed
    note: Without a direction the tree follows S, which a swapped C would not show.
    form: reversed
    when: {holds: [subordinable, first_starts_with_subject, directed, swappable, not second_has_comma]}
    unless: [turns_twice, second_subordinated]
    joiners: subordinators
    inverse: true
    rewrite: "{Second} {marker} {first}."
    examples:
      - text: "The council closed the port. Before that, the crew mended the nets."
        gives: "The crew mended the nets before the council closed the port."

  - id: paper-reversed-comma
    form: reversed
    when: {holds: [subordinable, first_starts_with_subject, directed, swappable, second_has_comma]}
    unless: [turns_twice, second_subordinated]
    joiners: subordinators
    inverse: true
    rewrite: "{Second}, {marker} {first}."
    examples:
      - text: "The council closed the port. Before that, divers inspected nets, ropes and sails."
        gives: "Divers inspected nets, ropes and sails, before the council closed the port."
