"""Small games made from a seed, as explicit graphs."""

import random
from dataclasses import dataclass, field

from playertwo import End, Number, Points, Rules

CHANCE = "chance"


@dataclass
class Node:
    mover: object = 0
    #: By each move's name: the node that it leads to, its odds, and its reward.
    edges: dict = field(default_factory=dict)
    ending: object = None
    points: tuple = ()
    worth: int = 0


@dataclass(frozen=True)
class Shape:
    seats: int = 2
    chance: bool = False
    points: bool = False
    teams: tuple = ()
    cycles: bool = False
    rewards: bool = False
    layers: int = 4
    #: The root has this many moves; 0 for a few.
    root_moves: int = 0


def generate(shape, seed):
    """Each layer has few nodes, so lines often meet. Any seat may move at any node."""
    rng = random.Random(seed)
    layers = [[0]] + [list(range(1 + 6 * at, 7 + 6 * at)) for at in range(shape.layers)]
    nodes = {}
    for depth, layer in enumerate(layers):
        for name in layer:
            node = nodes[name] = Node(rng.randrange(shape.seats), worth=rng.randint(-20, 20))
            if depth == shape.layers or (depth and rng.random() < 0.2):
                endings = [*range(shape.seats), End.DRAW, *[End.LOSS] * (shape.seats == 1)]
                node.ending = rng.choice(endings)
                node.points = tuple(rng.randint(0, 9) for _ in range(shape.seats))
                continue
            if shape.chance and depth and rng.random() < 0.4:
                node.mover = CHANCE
            goes_back = shape.cycles and node.mover != CHANCE
            targets = layers[depth + 1] + (layers[rng.randint(1, depth or 1)] if goes_back else [])
            count = shape.root_moves if shape.root_moves and depth == 0 else rng.randint(1, 3)
            for move in range(count):
                odds = rng.choice([0, 1, 2, 5]) if move else 1
                node.edges[f"m{move}"] = (rng.choice(targets), odds, rng.randint(-3, 3))
    return nodes


def rules_for(shape, nodes, search, shuffle=None):
    """`shuffle` seeds another order for each node's moves."""

    def listed(name):
        moves = list(nodes[name].edges)
        if shuffle is not None:
            random.Random(f"{shuffle} {name}").shuffle(moves)
        return moves

    class Graph(Rules):
        seats, style = shape.seats, (Number("worth", 1.0),)

        def start(self):
            return 0

        def turn(self, name):
            return 0 if nodes[name].mover == CHANCE else nodes[name].mover

        def moves(self, name):
            return listed(name)

        def play(self, name, move):
            return nodes[name].edges[move][0]

        def outcome(self, name):
            return nodes[name].ending

        def features(self, name, seat):
            return {"worth": worth(nodes[name], seat)}

    def odds(self, name):
        node = nodes[name]
        return [node.edges[move][1] for move in listed(name)] if node.mover == CHANCE else []

    details = {
        "search": search,
        "seats": shape.seats,
        "teams": shape.teams,
        "max_positions": 20_000,
    }
    if shape.chance:
        details["odds"] = odds
    if shape.rewards:
        details["reward"] = lambda self, name, move, after, style: {
            "got": nodes[name].edges[move][2]
        }
    if shape.points:
        details["points"] = lambda self, name, seat: nodes[name].points[seat]
    return type("Graph", (Graph, Points) if shape.points else (Graph,), details)()


def worth(node, seat):
    """What one of two seats gains the other loses, so an even game is worth 0."""
    return node.worth * (-1) ** seat
