"""The detector (DETR), which counts and boxes everyday things in photos. It runs in the model process."""

from typing import Any

from PIL import Image
from transformers import AutoConfig, AutoImageProcessor, AutoModelForObjectDetection, ResNetConfig

from core.models.embedded.loading import load_whole
from core.models.embedded.messages import Sightings
from core.models.embedded.sightings import gather


class Detector:
    def __init__(self, folder: str, device: str) -> None:
        config = AutoConfig.from_pretrained(folder)
        options = _without_timm(config)
        self._model = load_whole(AutoModelForObjectDetection, folder, device, config=config, **options)
        self._processor = AutoImageProcessor.from_pretrained(folder)
        self._classes = {index: name.lower() for index, name in config.id2label.items() if name != "N/A"}

    def detect(self, image: Image.Image) -> Sightings:
        output = self._model(**self._processor(image, return_tensors="pt").to(self._model.device))
        logits = output.logits[0]
        # DETR has an extra column for "nothing". Its successors score each class on its own.
        has_nothing_column = logits.shape[-1] > len(self._model.config.id2label)
        scores = logits.softmax(-1) if has_nothing_column else logits.sigmoid()
        names = list(self._classes.values())
        return gather(output.pred_boxes[0], scores[:, list(self._classes)], names, floor=0.3, same_box=0.8)


def _without_timm(config: Any) -> dict[str, Any]:
    """Swap timm's ResNet-50, which needs torchvision, for the same network in transformers."""
    if getattr(getattr(config, "backbone_config", None), "backbone", None) != "resnet50":
        return {}
    config.backbone_config = ResNetConfig(out_features=["stage1", "stage2", "stage3", "stage4"])
    names = {
        r"model\.conv1\.": "model.embedder.embedder.convolution.",
        r"model\.bn1\.": "model.embedder.embedder.normalization.",
    }
    for stage in range(4):
        old, new = rf"model\.layer{stage + 1}\.(\d+)\.", rf"model.encoder.stages.{stage}.layers.\1."
        for layer in range(3):
            names[rf"{old}conv{layer + 1}\."] = f"{new}layer.{layer}.convolution."
            names[rf"{old}bn{layer + 1}\."] = f"{new}layer.{layer}.normalization."
        names[rf"{old}downsample\.0\."] = f"{new}shortcut.convolution."
        names[rf"{old}downsample\.1\."] = f"{new}shortcut.normalization."
    return {"key_mapping": names}
