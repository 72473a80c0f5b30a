"""`cardc demo`: compile the bundled examples, show what one becomes, and play a stack with them."""

from importlib.resources import as_file, files

import typer

SHOWN = "Sunlit Acolyte"
PLAYED = "A response is answered"


def demo() -> None:
    """Compile the example cards, show one card's Python, and log a stack with responses."""
    # Imported here, so that the other commands start quickly.
    from cardc.apps.scenarios import Suite
    from cardc.compiler.compile import Compiler
    from cardc.dsl.diagnostics import render
    from cardc.dsl.sources.load import load

    with as_file(files("cardc.rules")) as rules:
        sources = load([rules / "examples"])
    compiler = Compiler(sources)
    compiled = {card.name: compiler.compile(card) for card in sources.cards}
    _heading(f"1. Compiled {sum(card.ok for card in compiled.values())} of {len(compiled)} example cards")
    if not all(card.ok for card in compiled.values()):
        for card in compiled.values():
            for diagnostic in card.diagnostics:
                typer.echo(render(diagnostic), err=True)
        raise typer.Exit(1)

    suite = Suite(sources)
    passed = sum(suite.run(scenario) == ("pass", "") for scenario in suite.scenarios)
    typer.echo(f"{passed} of their {len(sources.scenarios)} scenarios pass.")
    if passed < len(sources.scenarios):
        raise typer.Exit(1)

    _heading(f"2. What {SHOWN} says")
    for line in next(card for card in sources.cards if card.name == SHOWN).faces[0].text:
        typer.echo(line.text)
    _heading("3. The Python that it becomes")
    typer.echo(compiled[SHOWN].python)

    _heading("4. The log of a stack with responses")
    typer.echo(suite.log(next(scenario for scenario in suite.scenarios if scenario.id == PLAYED)), nl=False)


def _heading(text: str) -> None:
    typer.secho(f"\n{text}\n", bold=True)
