"""`nintaco`: Dr. Mario, on the user's own emulator and cartridge."""

import click

from playertwo.cli.common import say


@click.command(short_help="Play Dr. Mario in the Nintaco emulator.")
@click.argument("opponent", metavar="[OPP]", default="ace")
@click.option("--host", default="127.0.0.1", help="Where Nintaco's server is. [127.0.0.1]")
@click.option("--port", type=int, default=9999, help="[9999]")
@click.option("--fast", is_flag=True, help="One player only: place capsules by writing to memory.")
def nintaco(opponent: str, host: str, port: int, fast: bool) -> None:
    """Play Dr. Mario in the Nintaco emulator with a Pills opponent, until Ctrl-C. [ace]

    Start Nintaco's program server on the loopback address: it has no authentication.
    """
    from playertwo.bridges.nintaco import play_nintaco

    try:
        play_nintaco(opponent, host=host, port=port, fast=fast, say=say)
    except KeyboardInterrupt:
        say("Stopped.")
