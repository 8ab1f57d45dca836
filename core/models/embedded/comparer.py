"""Whether one sentence follows from another. Runs in the model process."""

from collections.abc import Sequence

from transformers import AutoModelForSequenceClassification, AutoTokenizer

from core.models.embedded.loading import load_whole
from core.models.embedded.messages import Inference

_BATCH = 16


class Comparer:
    def __init__(self, folder: str, device: str) -> None:
        self._model = load_whole(AutoModelForSequenceClassification, folder, device)
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        columns = {label.lower(): index for index, label in self._model.config.id2label.items()}
        if not {"entailment", "contradiction"} <= columns.keys():
            raise ValueError("it is not an entailment model")
        self._columns = [columns["entailment"], columns["contradiction"]]

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        inferences = []
        for start in range(0, len(pairs), _BATCH):
            premises, hypotheses = map(list, zip(*pairs[start : start + _BATCH], strict=True))
            tokens = self._tokenizer(
                premises, hypotheses, padding=True, truncation=True, max_length=512, return_tensors="pt"
            )
            chances = self._model(**tokens.to(self._model.device)).logits.softmax(-1)[:, self._columns]
            inferences += [
                Inference(entailment=round(follows, 4), contradiction=round(denied, 4))
                for follows, denied in chances.tolist()
            ]
        return inferences
