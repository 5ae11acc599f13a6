"""What every part of the experiment file has in common."""

import codecs
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo, model_validator
from pydantic_core import PydanticCustomError

from pipeline.errors import unknown


class Section(BaseModel):
    """A map with known keys. Plain text in its place is the value of the key named by `short_for`."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    short_for: ClassVar[str] = ""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any) -> Any:
        if isinstance(value, str) and cls.short_for:
            return {cls.short_for: value}
        for key in value if isinstance(value, dict) else ():
            if key not in cls.model_fields:
                raise PydanticCustomError("key", "{text}", {"key": key, "text": unknown("key", key, cls.model_fields)})
        return value


def _beside_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = info.context["folder"] if info.context else Path.cwd()
    path = folder / path.expanduser()
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name  # a link keeps its name's ending


def _existing(path: Path) -> Path:
    if not path.exists():
        raise ValueError(f"{path} does not exist")
    return path


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f"unknown encoding '{name}'") from None
    return codecs.lookup(name).name


Location = Annotated[Path, AfterValidator(_beside_file)]
Existing = Annotated[Location, AfterValidator(_existing)]
Encoding = Annotated[str, AfterValidator(_known_encoding)]
type Several[Item] = Annotated[list[Item], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
