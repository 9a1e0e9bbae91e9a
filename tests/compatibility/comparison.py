"""Comparisons that accept additions and report every other difference."""

REQUIRED = "required"


def find_lost_values(expected, actual, path="$"):
    """Return the JSON paths at which `actual` lacks or changes a value of `expected`."""
    if expected == actual:
        return []
    if isinstance(expected, dict) and isinstance(actual, dict):
        missing_paths = [f"{path}.{key}" for key in expected if key not in actual]
        pairs = [(expected[key], actual[key], f"{path}.{key}") for key in expected if key in actual]
        return missing_paths + [lost_path for pair in pairs for lost_path in find_lost_values(*pair)]
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        pairs = [(item, actual[index], f"{path}[{index}]") for index, item in enumerate(expected)]
        return [lost_path for pair in pairs for lost_path in find_lost_values(*pair)]
    return [path]


def find_breaking_changes(expected, actual):
    """Compare two snapshots. Each maps a dotted path to its properties, such as `type=int` or `default=0`.

    A path or a property may be added, and a required path may become optional. A path may not become required
    under a parent that `expected` has, because existing data and callers omit it.
    """
    changes = []
    for path, properties in expected.items():
        if path not in actual:
            changes.append(f"{path}: removed")
        else:
            changes += [f"{path}: lost {item}" for item in properties if item not in (*actual[path], REQUIRED)]
    for path, properties in actual.items():
        if REQUIRED in properties and REQUIRED not in expected.get(path, ()) and path.rpartition(".")[0] in expected:
            changes.append(f"{path}: newly required")
    return changes
