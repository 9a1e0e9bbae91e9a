"""Request handlers, one package for each feature. Features never import each other."""
