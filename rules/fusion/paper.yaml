description: The rules of Ben-David et al. (2020), Tables 14 and 16, with footnote 2's punctuation.
extends: ../words/english.yaml

# Table 3. A connective matches whatever commas its label or its text has (footnote 2).
clusters:
  conjunction: [furthermore, moreover, additionally, plus, and]
  comparison: [however, yet, but, nevertheless, although, still]
  cause: [hence, therefore, consequently, as a result, thus]

classes:
  comparison_inside: [however, yet, but, nevertheless, although]  # C_q
  comparison_after_comma: [yet, but, although]  # C_,q
  relative_pronouns: [who is, who are, which is, which are]  # P_r
  apposition_starts: [a, an, the, not a, not an, not the]  # P_r followed by these is E_r
  # `and yet` or `but still` is one connective in two words: changing half of it garbles it.
  compound_starts: [$coordinators]
  compound_ends: [$coordinators, however, nevertheless, although, still, therefore, thus, hence]
  # With no comma, `however` before these means `no matter how`, and `thus` means `in this way`.
  degree_phrases: [much, "many *s ,", "* it is ,", "* it was ,", "* it may", "* they are ,", "* they were ,",
    "hard $subject_pronouns", "long $subject_pronouns"]
  not_a_consequence: [far, of, "*ed ,", "the name", "its name", "his name", "her name", "their name"]
  # A second verb phrase in a relative clause needs the pronoun as its subject.
  second_verb_phrase: ["and $finite_verbs", "but $finite_verbs", "and *s", "and *ly", "and $sentence_adverbs",
    "and $wh_words"]

rules:
  - id: conjunction-opening
    note: Table 16, conjunction rows 1 and 2.
    when: {type: PAIR_CONN, connective: conjunction}
    unless: &compound_opening
      - right_starts: compound_ends
      - {connective: [however], after: none, right_starts: degree_phrases}
    rewrite: &both_openings
      - "{left} . {Marker} , {right}"
      - "{left} . {Marker} {right}"
    markers: conjunction
    examples:
      - gold: "The flat is bright . [Plus] , the rent is low ."
        gives:
          - "The flat is bright . Furthermore , the rent is low ."
          - "The flat is bright . Moreover the rent is low ."
        never: "The flat is bright . However , the rent is low ."
      - gold: "The flat is bright , [and] the rent is low ."
        type: SINGLE_S_COORD
        never: "The flat is bright . Moreover , the rent is low ."

  - id: conjunction-merge
    note: Table 16, conjunction row 3. Its len(t) < 40 is read as tokens.
    when: {type: PAIR_CONN, connective: conjunction, text_shorter_than: 40}
    unless: *compound_opening
    rewrite: "{left} , {marker} {right}"
    markers: [and]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "The flat is bright . [Moreover] , Oslo is close ."
        gives: "The flat is bright , and Oslo is close ."
      - gold: "What a view ! [Moreover] , the rent is low ."
        never: ["What a view , and the rent is low .", "What a view ! , and the rent is low ."]

  - id: conjunction-medial
    note: Table 16, conjunction row 1, with only the adverbs that can stand inside a clause.
    when: {type: PAIR_CONN, position: medial, connective: [furthermore, moreover, additionally]}
    rewrite: &in_place "{left} . {lead} {before} {marker} {after} {right}"
    markers: [furthermore, moreover, additionally]
    examples:
      - gold: "The hall is large . It is [moreover] cheap to hire ."
        gives: "The hall is large . It is furthermore cheap to hire ."
        never: "The hall is large . It is plus cheap to hire ."

  - id: comparison-opening
    note: Table 16, comparison rows 1 and 5.
    when: {type: PAIR_CONN, connective: comparison}
    unless: *compound_opening
    rewrite: *both_openings
    markers: comparison
    examples:
      - gold: "The oven was old but clean . [But] the loaf rose well ."
        gives:
          - "The oven was old but clean . However , the loaf rose well ."
          - "The oven was old but clean . But , the loaf rose well ."
        never: "The oven was old however clean . However the loaf rose well ."

  - id: comparison-merge
    note: Table 16, comparison row 6.
    when: {type: PAIR_CONN, connective: comparison}
    unless: *compound_opening
    rewrite: "{left} , {marker} {right}"
    markers: [although]
    becomes: SINGLE_CONN_INNER
    examples:
      - gold: "The ferry runs daily . [However] , it stops in January ."
        gives: "The ferry runs daily , although it stops in January ."

  - id: comparison-medial
    note: Table 16, comparison row 1, with only the adverbs that can stand inside a clause.
    when: {type: PAIR_CONN, position: medial, connective: [however, nevertheless]}
    rewrite: *in_place
    markers: [however, nevertheless]
    examples:
      - gold: "The bridge was shut . The race , [however] , went ahead ."
        gives: "The bridge was shut . The race , nevertheless , went ahead ."
        never: "The bridge was shut . The race , but , went ahead ."

  - id: comparison-coordinators
    note: Table 16, comparison rows 1 and 3. A clause joined by `but` or `yet` is coordinated.
    when: {type: [SINGLE_S_COORD, SINGLE_CONN_INNER], connective: comparison}
    unless: &compound_inside
      - left_ends: compound_starts
      - right_starts: compound_ends
      - left_shorter_than: 2
    rewrite: &with_and_without_comma
      - "{left} {before} {marker} {right}"
      - "{left} , {marker} {right}"
    markers: [but, yet]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "The lake froze [although] the winter was mild ."
        type: SINGLE_CONN_INNER
        gives: ["The lake froze but the winter was mild .", "The lake froze , yet the winter was mild ."]

  - id: comparison-although
    note: Table 16, comparison row 1.
    when: {type: [SINGLE_S_COORD, SINGLE_CONN_INNER], connective: comparison}
    unless: *compound_inside
    rewrite: *with_and_without_comma
    markers: [although]
    becomes: SINGLE_CONN_INNER
    examples:
      - gold: "The road was icy , [but] the bus left on time ."
        gives: "The road was icy , although the bus left on time ."
        never: "Although the road was icy , the bus left on time ."

  - id: comparison-adverbs
    note: Table 16, comparison row 1. It gives comma splices, as the paper's rule does.
    when: {type: [SINGLE_S_COORD, SINGLE_CONN_INNER], connective: comparison}
    unless: *compound_inside
    rewrite: "{left} {before} {marker} {after} {right}"
    markers: [however, nevertheless]
    becomes: SINGLE_CONN_INNER
    label: "{marker}"
    examples:
      - gold: "The road was icy , [but] the bus left on time ."
        gives: "The road was icy , however the bus left on time ."

  - id: comparison-without-comma
    note: Footnote 2, `but` for `, but`.
    when:
      type: [SINGLE_S_COORD, SINGLE_CONN_INNER, SINGLE_VP_COORD]
      connective: comparison_after_comma
      before: comma
    unless: *compound_inside
    rewrite: "{left} {marker} {right}"
    examples:
      - gold: "The road was icy , [but] the bus left on time ."
        gives: "The road was icy but the bus left on time ."

  - id: comparison-split
    note: Table 16, comparison rows 2 and 4, and Table 4's `Yet ,`.
    when: {type: [SINGLE_S_COORD, SINGLE_CONN_INNER], connective: comparison}
    unless: *compound_inside
    rewrite: "{left} . {Marker} , {right}"
    markers: [however, still, although, nevertheless, yet]
    becomes: PAIR_CONN
    examples:
      - gold: "The road was icy , [but] the bus left on time ."
        gives: "The road was icy . However , the bus left on time ."
      - gold: "The driver slowed down [but] kept going ."
        type: SINGLE_VP_COORD
        never: "The driver slowed down . However , kept going ."

  - id: comparison-verb-phrase
    note: Table 16, comparison row 1. Table 20 keeps these as verb-phrase coordination.
    when: {type: SINGLE_VP_COORD, connective: comparison}
    unless: *compound_inside
    rewrite: "{left} {before} {marker} {after} {right}"
    markers: comparison_inside
    examples:
      - gold: "The driver slowed down [but] kept going ."
        gives: "The driver slowed down yet kept going ."

  - id: comparison-verb-phrase-comma
    note: Footnote 2, `, but` for `but`.
    when: {type: SINGLE_VP_COORD, connective: comparison_after_comma, before: none}
    unless: *compound_inside
    rewrite: "{left} , {marker} {right}"
    examples:
      - gold: "The driver slowed down [but] kept going ."
        gives: "The driver slowed down , but kept going ."

  - id: forward-to-coordination
    note: Table 16, comparison row 7, worked through in Table 18.
    when: {type: SINGLE_CONN_START, connective: [although]}
    unless: *compound_opening
    rewrite: "{left} , {marker} {right}"
    markers: [but, yet]
    becomes: SINGLE_S_COORD
    examples:
      - gold: "[Although] the shop is small , it stocks everything ."
        gives: "The shop is small , but it stocks everything ."

  - id: forward-to-inner
    note: Table 16, comparison row 7, for the third member of C_,q.
    when: {type: SINGLE_CONN_START, connective: [although]}
    unless: *compound_opening
    rewrite: "{left} , {marker} {right}"
    becomes: SINGLE_CONN_INNER
    examples:
      - gold: "[Although] the shop is small , it stocks everything ."
        gives: "The shop is small , although it stocks everything ."

  - id: cause-opening
    note: Table 16, cause row 1.
    when: {type: PAIR_CONN, connective: cause}
    unless: &thus_far
      - right_starts: compound_ends
      - {after: none, right_starts: not_a_consequence}
    rewrite: *both_openings
    markers: cause
    examples:
      - gold: "The pump failed . [Therefore] I called the office ."
        gives:
          - "The pump failed . Hence I called the office ."
          - "The pump failed . As a result , I called the office ."

  - id: cause-merge
    note: Table 13's `, hence`, the one cause marker that DiscoFuse has as an inner connective.
    when: {type: PAIR_CONN, connective: cause}
    unless: *thus_far
    rewrite: "{left} , {marker} {right}"
    markers: [hence]
    becomes: SINGLE_CONN_INNER
    label: "{marker}"
    examples:
      - gold: "The pump failed . [As a result] , the cellar flooded ."
        gives: "The pump failed , hence the cellar flooded ."

  - id: cause-inside
    note: Table 16, cause row 1, inside one sentence.
    when: {type: SINGLE_CONN_INNER, connective: cause}
    unless:
      - right_starts: [far, of, the name, its name, his name, their name, why]
      - left_shorter_than: 2
    rewrite: "{left} {before} {marker} {after} {right}"
    markers: [hence, therefore, consequently]
    label: "{marker}"
    examples:
      - gold: "The pump failed , [hence] the cellar flooded ."
        gives: "The pump failed , therefore the cellar flooded ."

  - id: cause-medial
    note: Table 16, cause row 1, in the middle of the second sentence.
    when: {type: PAIR_CONN, position: medial, connective: [hence, therefore, consequently, thus]}
    unless: *thus_far
    rewrite: *in_place
    markers: [hence, therefore, consequently]
    examples:
      - gold: "The pump failed . We [therefore] left early ."
        gives: "The pump failed . We consequently left early ."

  - id: cause-to-front
    note: Table 16, cause row 2, which moves a medial marker to the start of its sentence.
    when:
      type: PAIR_CONN
      position: medial
      connective: [hence, therefore, consequently, thus]
      before: none
      after: none
    unless:
      - right_starts: [far]
      - lead_has: [$coordinators, $reporting_verbs, that]
    rewrite: "{left} . {Marker} , {lead} {right}"
    markers: cause
    examples:
      - gold: "The pump failed . We [therefore] left early ."
        gives: "The pump failed . As a result , we left early ."
      - gold: "The club lost to Leeds . Leeds [therefore] went through ."
        gives: "The club lost to Leeds . Thus , Leeds went through ."
        never: "The club lost to Leeds . Thus , leeds went through ."

  - id: relative-to-apposition
    note: Table 16, last row.
    when:
      type: SINGLE_RELATIVE
      connective: relative_pronouns
      right_starts: apposition_starts
      before: comma
      after: none
    unless: {clause_has: second_verb_phrase}
    rewrite: "{left} , {right}"
    becomes: SINGLE_APPOSITION
    examples:
      - gold: "The tower , [which is] a former lighthouse , is open in July ."
        gives: "The tower , a former lighthouse , is open in July ."
      - gold: "The tower , [which is] very old , is open in July ."
        never: "The tower , very old , is open in July ."
      - gold: "The firm , [which is] a bank and employs 300 people , was sold ."
        never: "The firm , a bank and employs 300 people , was sold ."
