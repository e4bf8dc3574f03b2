from app.cricket.domain import Delivery, Score


def ball(text, **facts):
    usual = {
        "ball": "0.1",
        "bowler": "Mira Velloway",
        "batter": "J Arden",
        "runs": 1,
        "wicket": False,
    }
    return Delivery(innings=1, sequence=1, text=text, before=Score(0, 0, 0), **usual | facts)
