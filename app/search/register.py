"""The register of cricketers: who they are across matches, and users' corrections to that."""

from collections.abc import Iterable, Mapping, Sequence

from pydantic import Field

from app.cricket.language.names import Alias, fullness, parse_name
from app.cricket.language.words import fold
from app.errors import BadInputError
from app.library import players
from app.library.database import Library, touch
from app.library.errors import NotFoundError
from app.search.index import current
from app.search.people import People, Person
from app.search.results import Reply


class Player(Reply):
    name: str
    aliases: list[str] = Field(description="Every way in which the commentary writes the name.")
    teams: list[str]
    batting_hand: str | None
    bowling_type: str | None
    balls_faced: int
    balls_bowled: int


class Players(Reply):
    total: int
    players: list[Player]


def list_players(library: Library, text: str = "", limit: int = 50, offset: int = 0) -> Players:
    """Those with the text in one of their names, the most seen first."""
    wanted = fold(text.strip())
    found = [p for p in _people(library).everyone if any(wanted in fold(n) for n in p.names)]
    return Players(total=len(found), players=list(map(_player, found[offset : offset + limit])))


def set_traits(library: Library, name: str, traits: Mapping[str, str | None]) -> Player:
    """Change `batting_hand` or `bowling_type`. None clears it."""
    person = _find(_people(library), name)
    _rewrite(library, [(person, person.aliases, None)], traits)
    return _now(library, person.aliases)


def merge(library: Library, names: Sequence[str], into: str) -> Player:
    """Make one player of several. `into` is one of them, or a new name."""
    people = _people(library)
    # Two players whose names differ only in punctuation would be one, so a namesake is included.
    merged = [person for person in people.everyone if parse_name(person.name) == parse_name(into)]
    merged += [_find(people, name) for name in names]
    traits = {
        trait: next(filter(None, (getattr(person, trait) for person in merged)), None)
        for trait in ("batting_hand", "bowling_type")
    }
    _rewrite(library, [(person, person.aliases, into) for person in merged], traits)
    return _now(library, merged[0].aliases)


def split(library: Library, alias: str, team: str | None = None, name: str | None = None) -> Player:
    """Make a player of one alias, on one team or on all. By default the alias is the new name."""
    people = _people(library)
    person, leaving = _holder(people, alias, team)
    staying = person.aliases - leaving
    if not staying:
        raise BadInputError(f"{person.name} has no other alias or team to split from.")
    name, kept = name or min(own.name for own in leaving), person.name
    if parse_name(name) == parse_name(kept):
        kept = min((own.name for own in staying), key=fullness)
    taken = {parse_name(kept), *(parse_name(p.name) for p in people.everyone if p is not person)}
    if parse_name(name) in taken:
        if not team:
            raise BadInputError(f"Another player is called {name}: give the new one another name.")
        name = f"{name} ({min(leaving).team})"
    stranger = Person(name, None, None)
    _rewrite(library, [(person, staying, kept), (stranger, leaving, name)], {})
    return _now(library, leaving)


def _rewrite(
    library: Library,
    changes: Iterable[tuple[Person, set[Alias], str | None]],
    traits: Mapping[str, str | None],
) -> None:
    """Give each set of aliases its person's traits, with these changes, and any new name."""
    with library.writing() as session:
        touch(session)  # First, since its lock keeps two users' changes apart.
        for person, aliases, name in changes:
            own = {"batting_hand": person.batting_hand, "bowling_type": person.bowling_type}
            players.set_traits(session, aliases, **{**own, **traits})
            if name:
                players.rule(session, aliases, name)


def _people(library: Library) -> People:
    return current(library).scope(None).people


def _find(people: People, name: str) -> Person:
    found = people.called(name)
    if not found:
        raise NotFoundError(f"No player is called {name}.")
    if len(found) > 1:
        raise BadInputError(f"{name} may be {' or '.join(p.name for p in found)}: say which.")
    return found[0]


def _holder(people: People, alias: str, team: str | None) -> tuple[Person, set[Alias]]:
    def fits(own: Alias) -> bool:
        return fold(own.name) == fold(alias) and (not team or fold(own.team) == fold(team))

    held = [(p, own) for p in people.everyone if (own := set(filter(fits, p.aliases)))]
    if not held:
        raise NotFoundError(f"No player has the alias {alias}{f' for {team}' if team else ''}.")
    if len(held) > 1:
        names = " and ".join(person.name for person, _ in held)
        raise BadInputError(f"{alias} is an alias of {names}: give the team too.")
    return held[0]


def _now(library: Library, aliases: set[Alias]) -> Player:
    for person in _people(library).everyone:
        if person.aliases & aliases:
            return _player(person)
    raise NotFoundError("The player's matches have just been deleted.")


def _player(person: Person) -> Player:
    return Player(
        name=person.name,
        aliases=sorted({alias.name for alias in person.aliases}, key=fullness),
        teams=sorted({alias.team for alias in person.aliases} - {""}),
        batting_hand=person.batting_hand,
        bowling_type=person.bowling_type,
        balls_faced=person.balls["batter"],
        balls_bowled=person.balls["bowler"],
    )
