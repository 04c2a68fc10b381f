description: The connective classes of models trained before 1.2.0, whose records do not list them. Do not edit.

bare: [additionally, although, and, and although, because, but, consequently, for example, for instance,
  furthermore, hence, however, meaning, moreover, nevertheless, nor, on the other hand, or, since, so,
  so that, therefore, unless, whereas, yet]
comma_before: [although, and, because, but, meaning, nor, or, so, so that, while, yet]
comma_after: [additionally, again, although, and, as a result, but, consequently, eventually, finally,
  for example, for instance, furthermore, hence, however, in fact, in particular, in the end, instead,
  meaning, meanwhile, moreover, nevertheless, now, on the other hand, or, overall, plus, similarly, still,
  then, therefore, thus, whereas, yet]
