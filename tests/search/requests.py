from playertwo.core.model import model_of
from playertwo.search.catalogue import full_style, style_numbers
from playertwo.search.chooser import UNLIMITED, Request


def style_for(rules, given):
    return full_style(style_numbers(model_of(rules)), given)


def request_for(rules, state, style, budget=None, **options):
    seat = rules.turn(state)
    return Request(state, style_for(rules, style), seat, budget or UNLIMITED, **options)
