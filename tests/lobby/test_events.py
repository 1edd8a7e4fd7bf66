from gamehub.lobby.events import EventBus, Notice


class Weather(Notice):
    pass


class Rain(Weather):
    pass


def test_a_subscriber_gets_its_kind_of_notice_from_when_it_subscribes():
    events, everything, weather = EventBus(), [], []
    early, other, late = Rain(), Notice(), Rain()
    events.subscribe(everything.append)
    events.publish(early)
    events.subscribe(weather.append, Weather)
    events.publish(other)
    events.publish(late)
    events.deliver()
    assert (everything, weather) == ([early, other, late], [late])
