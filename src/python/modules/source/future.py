"""`__future__`. Annotations are never evaluated, and the other features have long been on."""

annotations = division = print_function = absolute_import = unicode_literals = None
generators = generator_stop = nested_scopes = with_statement = None
