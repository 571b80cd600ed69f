"""Brute force on a generated game's graph. It shares no code with the searches."""

import functools
from statistics import fmean

from playertwo import End
from tests.search.generated import CHANCE, worth

WIN = 10**15
WIN_WORTH = 100


class Oracle:
    def __init__(self, shape, nodes):
        self.shape, self.nodes, self.seat = shape, nodes, nodes[0].mover
        self.teams = shape.teams or tuple(range(shape.seats))
        for name in ("value", "solution", "forces"):
            setattr(self, name, functools.cache(getattr(self, name)))

    def lead(self, node, seat):
        own = [
            p for p, team in zip(node.points, self.teams, strict=True) if team == self.teams[seat]
        ]
        rest = [
            p for p, team in zip(node.points, self.teams, strict=True) if team != self.teams[seat]
        ]
        return fmean(own) - fmean(rest or [0])

    def edges(self, node):
        """Those that can be taken."""
        return [edge for edge in node.edges.values() if node.mover != CHANCE or edge[1]]

    def values(self, depth, chance_counts):
        """Each root move's value, looking so many moves ahead."""
        edges = self.nodes[0].edges
        return {move: self.after(edges[move], depth - 1, 1, chance_counts) for move in edges}

    def after(self, edge, left, made, chance_counts):
        rest = self.value(edge[0], left, made, chance_counts)
        return rest if abs(rest) > WIN / 2 else rest + edge[2] * self.shape.rewards

    def value(self, name, left, made, chance_counts):
        node, solo = self.nodes[name], self.shape.seats == 1
        if node.ending is not None and self.shape.points:
            lead = self.lead(node, self.seat)
            return lead if solo or not lead else lead + WIN * (1 if lead > 0 else -1)
        if node.ending is not None and node.ending != End.DRAW:
            return WIN - made if node.ending == self.seat else made - WIN
        if node.ending is not None and not solo:
            return 0
        if node.ending is not None or left == 0:
            return worth(node, self.seat)
        left -= node.mover != CHANCE or chance_counts
        found = [self.after(edge, left, made + 1, chance_counts) for edge in self.edges(node)]
        if node.mover != CHANCE:
            return max(found) if node.mover == self.seat else min(found)
        if min(found) > WIN / 2 or max(found) < -WIN / 2:
            return min(found) if found[0] > 0 else max(found)
        finite = [each if abs(each) < WIN / 2 else WIN_WORTH * each / abs(each) for each in found]
        return fmean(finite, [edge[1] for edge in self.edges(node)])

    def solution(self, name):
        """Each seat's expected result, if all play their best and toss up between equal moves."""
        node, seats = self.nodes[name], range(self.shape.seats)
        if node.ending is not None and self.shape.points:
            return tuple(self.lead(node, seat) for seat in seats)
        if node.ending == End.DRAW:
            return tuple(1 / max(len(seats), 2) for _ in seats)
        if node.ending is not None:
            return tuple(float(node.ending == seat) for seat in seats)
        found = [self.solution(edge[0]) for edge in self.edges(node)]
        weights = [edge[1] for edge in self.edges(node)]
        if node.mover != CHANCE:
            best = max(each[node.mover] for each in found)
            weights = [each[node.mover] > best - 1e-9 for each in found]
        return tuple(fmean([each[seat] for each in found], weights) for seat in seats)

    def forces(self, name, wins, moves):
        """Whether the root's seat wins within so many moves whatever else happens; or with `wins`
        false, whether it loses whatever it does."""
        node = self.nodes[name]
        if node.ending is not None and self.shape.points:
            return self.lead(node, self.seat) * (1 if wins else -1) > 0
        if node.ending is not None:
            return node.ending != End.DRAW and (node.ending == self.seat) == wins
        if moves == 0:
            return False
        found = [self.forces(edge[0], wins, moves - 1) for edge in self.edges(node)]
        chooses = node.mover != CHANCE and (node.mover == self.seat) == wins
        return any(found) if chooses else all(found)

    def confirms(self, move, score):
        """Whether a score that claims to be proved is true."""
        name = self.nodes[0].edges[move][0]
        if score.proved == "draw" and self.shape.seats > 2:  # two could give it away to spite one
            return self.shape.cycles or self.solution(name)[self.seat] == 1 / self.shape.seats
        if score.proved == "draw":
            return not any(self.forces(name, wins, 30) for wins in (True, False))
        # A table or a reduced search can cut short the line by which a lead in points is reached.
        moves = 30 if self.shape.points else score.moves - 1
        return self.forces(name, score.proved == "win", moves)
