"""Hearts with no passing, as compiled rules. A card is 4 * rank + suit, as in OpenSpiel."""

from typing import Any

from playertwo import (
    Array,
    CompiledRules,
    End,
    Kernel,
    Points,
    count_bits,
    lowest_bit,
    random_below,
)

# A state has four items for each of the first three of these, and then one for each of the rest.
HANDS, TAKEN, VOIDS = 0, 4, 8
PLAYED, TRICK, TURN, LED, TOP, TOP_SEAT = range(12, 18)
DECK, CLUBS = (1 << 52) - 1, 0x1111111111111
HEARTS, QUEEN = CLUBS << 2, 1 << 43
COSTLY, ALL_POINTS = HEARTS | QUEEN, 26
_MOST_TRIES = 50


def moves(state: Array, out: Array) -> int:
    hand, played = state[HANDS + state[TURN]], state[PLAYED]
    if played == 0:
        legal = 1  # the two of clubs
    elif state[TRICK]:
        legal = hand & CLUBS << state[LED]
        if legal == 0 and count_bits(played) < 4:
            legal = hand & ~COSTLY
    else:
        legal = hand if played & COSTLY else hand & ~HEARTS
    legal, count = legal or hand, 0
    while legal:
        out[count], count = lowest_bit(legal), count + 1
        legal &= legal - 1
    return count


def play(state: Array, card: int) -> None:
    seat, suit = state[TURN], card & 3
    if state[TRICK] == 0:
        state[LED], state[TOP] = suit, -1
    if suit != state[LED]:
        state[VOIDS + seat] |= CLUBS << state[LED]
    elif card > state[TOP]:
        state[TOP], state[TOP_SEAT] = card, seat
    state[HANDS + seat] ^= 1 << card
    state[PLAYED] |= 1 << card
    state[TRICK] |= 1 << card
    state[TURN] = seat + 1 & 3
    if count_bits(state[TRICK]) == 4:
        trick, taker = state[TRICK], state[TOP_SEAT]
        state[TAKEN + taker] += count_bits(trick & HEARTS) + 13 * count_bits(trick & QUEEN)
        state[TRICK], state[TURN] = 0, taker


def turn(state: Array) -> Any:
    return state[TURN]


def outcome(state: Array) -> int | None:
    return End.DRAW if state[PLAYED] == DECK else None


def points(state: Array, seat: int) -> float:
    """Whoever takes them all has shot the moon, and gives them to everyone else."""
    for other in range(4):
        if state[TAKEN + other] == ALL_POINTS:
            return float(ALL_POINTS * (other == seat))
    return float(ALL_POINTS - state[TAKEN + seat])


def view(state: Array, seat: int) -> None:
    """Another seat's hand becomes only the number of cards in it."""
    for other in range(4):
        if other != seat:
            state[HANDS + other] = count_bits(state[HANDS + other])


def deal(state: Array, seat: int, seed: int) -> None:
    """Each card goes to a seat that may hold it, in proportion to the room left in its hand."""
    unseen = DECK & ~state[PLAYED] & ~state[HANDS + seat]
    bound, sizes = 0, 0  # the cards that some seat cannot have; and a byte for each seat's size
    for other in range(4):
        if other != seat:
            bound, sizes = bound | state[VOIDS + other], sizes | state[HANDS + other] << 8 * other
    for attempt in range(_MOST_TRIES + 1):
        room, cards = sizes, unseen
        for other in range(4):
            if other != seat:
                state[HANDS + other] = 0
        while cards:
            card = cards & bound or cards
            card &= -card
            open_room = room
            for other in range(4):
                if state[VOIDS + other] & card and attempt < _MOST_TRIES:
                    open_room &= ~(255 << 8 * other)
            if open_room == 0:
                break
            place, seed = random_below(seed, open_room % 255)  # the sum of its bytes
            other = 0
            while place >= open_room >> 8 * other & 255:
                place, other = place - (open_room >> 8 * other & 255), other + 1
            state[HANDS + other] |= card
            room, cards = room - (1 << 8 * other), cards ^ card
        if cards == 0:
            return


def first_deal(state: Array, seed: int) -> None:
    for seat in range(4):
        state[HANDS + seat] = 0
    for card in range(52):
        place, seed = random_below(seed, 52 - card)
        seat = 0
        while place >= 13 - count_bits(state[HANDS + seat]):
            place, seat = place - 13 + count_bits(state[HANDS + seat]), seat + 1
        state[HANDS + seat] |= 1 << card
        if card == 0:
            state[TURN] = seat


class Hearts(CompiledRules, Points):
    kernel = Kernel(
        moves=moves,
        play=play,
        turn=turn,
        outcome=outcome,
        points=points,
        view=view,
        deal=deal,
        first_deal=first_deal,
    )
    seats, state_size, max_moves, checked = 4, 18, 13, False

    def points(self, state: Any, seat: int) -> float:
        return points(state, seat)

    def from_openspiel(self, position: Any) -> Array:
        """The same position as one of OpenSpiel's, in which the cards have been dealt."""
        state, history = self.new_state(), position.history()
        for index, card in enumerate(history[1:53]):
            state[HANDS + index % 4] |= 1 << card
        state[TURN] = history[1:53].index(0) % 4
        for card in history[53:]:
            state = self.play(state, card)
        return state
