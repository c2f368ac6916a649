"""What each record of a file accepts, as JSON Schema without its names and references."""

from pydantic import TypeAdapter

from sheets.archive import schema, schema_facts
from sheets.models.lien import Lien

RECORDS = (
    "Campaign Seat Sheet PJ Gear Item Boon Adversary Clock PackedArchetype Archetype PackedMarqueur Marqueur "
    "CampaignMove PackMove Card Entry Etat Page Theory Chapter Picture OwnEtat OwnLien OwnMove OwnArchetype "
    "PackBasicMove PackedHouse"
)


def inlined(node, definitions):
    if isinstance(node, list):
        return [inlined(each, definitions) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return inlined(definitions[node["$ref"].rpartition("/")[2]], definitions)
    return {
        key: sorted(value) if key in ("required", "enum") else inlined(value, definitions)
        for key, value in node.items()
        if key not in ("title", "$defs") and not (key == "description" and isinstance(value, str))
    }


def flattened(node, path):
    """A line per field, so that a new field changes none of the others."""
    yield path, {key: value for key, value in node.items() if key != "properties"}
    for name, inner in node.get("properties", {}).items():
        yield from flattened(inner, f"{path}.{name}")


def bounds():
    found = {}
    adapters = {name: TypeAdapter(getattr(schema, name)) for name in RECORDS.split()}
    adapters["Lien"] = TypeAdapter(schema.shape_of(Lien))
    for model, packed in schema.PREPARED.items():
        adapters[model.__name__] = TypeAdapter(schema.shape_of(model))
        adapters[f"Packed{model.__name__}"] = TypeAdapter(packed)
    for name, adapter in (adapters | schema_facts.FACTS).items():
        whole = adapter.json_schema()
        found.update(flattened(inlined(whole, whole.get("$defs")), name))
    return found


def as_far_as(node, released):
    """A schema without what came after the release, at any depth: fields, choices, null links."""
    if isinstance(node, list) and isinstance(released, list) and len(node) == len(released):
        return [as_far_as(*pair) for pair in zip(node, released, strict=True)]
    if not (isinstance(node, dict) and isinstance(released, dict)):
        return node
    if node.get("anyOf") == [released, {"type": "null"}] and "default" not in node:
        return released
    if "enum" in node and "enum" in released:
        node = node | {"enum": [choice for choice in node["enum"] if choice in released["enum"]]}
    if "properties" in node and "properties" in released:
        kept = {name: each for name, each in node["properties"].items() if name in released["properties"]}
        node = node | {"properties": kept}
    return {key: as_far_as(value, released.get(key)) for key, value in node.items()}
