"""The rules, by topic. `validate_*` and `find_*_violation` read a view; `apply_*` changes a `StateBuilder`."""
