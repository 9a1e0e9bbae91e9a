"""Markdown tables, printed a row at a time."""

import sys


def print_row(*cells: object) -> None:
    sys.stdout.write(f"| {' | '.join(f'{cell:.1f}' if isinstance(cell, float) else str(cell) for cell in cells)} |\n")
    sys.stdout.flush()


def print_heading(title: str, *columns: str) -> None:
    sys.stdout.write(f"\n{title}\n\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))
