description: The relations that a fusion's connective can mark. `evaluate fusion` reads them for `rel_acc`.

classes:
  conjunction: [and, also, additionally, furthermore, moreover, plus, in addition, besides, similarly, likewise, nor,
    finally, lastly]
  contrast: [but, yet, however, although, though, nevertheless, nonetheless, still, even so, whereas, while, whilst,
    on the other hand, by contrast, in contrast, conversely]
  result: [so, hence, therefore, thus, consequently, as a result, as a consequence, accordingly, meaning]
  reason: [because, since]
  condition: [unless, if]
  alternative: [or, instead, rather]
  instantiation: [for example, for instance, in particular, notably, specifically]
  confirmation: [in fact, indeed, overall]
  synchrony: [meanwhile, in the meantime, at the same time, while, whilst, when, simultaneously]
  succession: [then, later, afterwards, after that, eventually, finally, in the end, ultimately]
