description: Words that tie a sentence to the one before it.
extends: english.yaml

classes:
  # The code reads these classes by name.
  # With no comma, an adverbial followed by one of these is not a connective: "Instead of", "Thus far".
  never_after_adverbial: [of, to, than, far, with, from, on, in, at, as, many, much, long, "-"]
  # A sentence with one of these may lean on the one before it, so the two are not swapped.
  anaphors: [he, she, it, they, him, her, them, his, its, their, this, that, these, those, such, other,
    another, same, both, also, too, again, there, then, former, latter, more, further, one, ones, none, some, others]
  # "Three days after": the span belongs to the connective, not to its host.
  time_units: [seconds, minutes, hours, days, weeks, months, years, decades, minute, hour, day, week,
    month, year, decade]
  # A first sentence that opens like this cannot be put under a subordinator.
  linking_starts: [$coordinators, $subordinators, $sentence_adverbs]
  # A full stop after one of these does not end a sentence. They add to sentences.yaml.
  titles: []
  # Sentences with these are a page's furniture, not its article. They add to pages.yaml.
  boilerplate: []

  time_spans: [this, that, last, next, the same, today, yesterday, tonight, week, month, year, time, up,
    monday, tuesday, wednesday, thursday, friday, saturday, sunday]
