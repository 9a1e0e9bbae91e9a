"""One package for each rule set. They never import each other."""
