"""A made-up provider with a wire format of its own. This module is all that adding one takes."""

from core.models.remote.providers.base import PROVIDERS, ListedModel, Provider
from core.models.remote.wire import ProviderAnswer, pick, tokens


@PROVIDERS.add
class Toy(Provider):
    name, label = "toy", "Toy box"
    usual_address = "https://toy.invalid/v1"
    key_variables = (("toy.invalid", "TOY_API_KEY"),)
    concurrency = 2

    def headers(self, key):
        return {"x-toy-key": key} if key else {}

    def request(self, message, refused):
        return f"{self.endpoint.base_url}/play", {
            "toy": message.model,
            "words": f"{message.instructions}\n\n{message.text}",
            "photos": list(message.pictures),
            "form": message.schema,
        }

    def answer(self, body):
        return ProviderAnswer(pick(body, str, "said") or "", tokens(body, "read"), tokens(body, "written"))

    def models(self, fetch):
        for name in pick(fetch(f"{self.endpoint.base_url}/shelf", None), list, "toys") or ():
            yield ListedModel(name)
