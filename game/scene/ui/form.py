"""Several fields of text, of which one has the keyboard."""

from collections.abc import Collection, Mapping
from functools import partial

from game.scene.ui.rect import Rect
from game.scene.ui.text_field import TextField
from game.scene.ui.widgets import Keys, Ui


class Form:
    def __init__(self, form_id: str, texts: Mapping[str, str], first: str) -> None:
        self.fields = {name: TextField(text, selected=True) for name, text in texts.items()}
        self.typing = first
        self._id = form_id

    def __getitem__(self, name: str) -> str:
        return self.fields[name].text

    @property
    def field(self) -> TextField:
        return self.fields[self.typing]

    def keys(self, hidden: Collection[str] = ()) -> Keys:
        names = [name for name in self.fields if name not in hidden]
        ways = {"tab": 1, "shift+tab": -1}
        targets = {key: names[(names.index(self.typing) + way) % len(names)] for key, way in ways.items()}
        return {key: partial(setattr, self, "typing", name) for key, name in targets.items()}

    def draw(self, ui: Ui, rect: Rect, name: str, placeholder: str) -> None:
        take_keys = None if name == self.typing else partial(setattr, self, "typing", name)
        self.fields[name].draw(ui, rect, f"{self._id}:{name}", placeholder, take_keys)
