"""Changes to an OpenAPI document that break a program written from an earlier one."""

ANNOTATIONS = {"title", "description", "summary", "examples", "discriminator"}
LOWER_BOUNDS = {"minimum", "exclusiveMinimum", "minLength", "minItems"}
UPPER_BOUNDS = {"maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"}


def list_breaking_changes(old, new):
    """Describe each change from `old` to `new` that breaks a client.

    New operations, optional inputs, output fields and enum values are allowed, as are wider bounds.
    """
    changes = []
    for path, operations in old["paths"].items():
        for method, operation in operations.items():
            location = f"{method.upper()} {path}"
            if current := new["paths"].get(path, {}).get(method):
                changes += compare_operations(operation, current, location)
            else:
                changes.append(f"{location} was removed")
    old_schemas, new_schemas = (document["components"]["schemas"] for document in (old, new))
    bodies = [operation.get("requestBody") for path in old["paths"].values() for operation in path.values()]
    responses = [operation["responses"] for path in old["paths"].values() for operation in path.values()]
    inputs, outputs = (collect_references(part, old_schemas) for part in (bodies, responses))
    for name, schema in old_schemas.items():
        if name not in new_schemas:
            changes.append(f"schema {name} was removed")
            continue
        changes += compare_schemas(schema, new_schemas[name], name)
        was_required, is_required = (
            set(version.get("required", [])) for version in (schema, new_schemas[name])
        )
        if name in inputs:
            changes += [f"{name}.{field} became required" for field in is_required - was_required]
        if name in outputs:
            changes += [f"{name}.{field} became optional" for field in was_required - is_required]
    return changes


def compare_operations(old, new, location):
    changes = compare_schemas(old["operationId"], new["operationId"], f"{location} operationId")
    for part in ("requestBody", "responses"):
        changes += compare_schemas(old.get(part, {}), new.get(part, {}), f"{location} {part}")
    old_parameters, new_parameters = (
        {parameter["name"]: parameter for parameter in operation.get("parameters", [])}
        for operation in (old, new)
    )
    changes += compare_schemas(old_parameters, new_parameters, f"{location} parameters")
    return changes + [
        f"{location} requires {name}"
        for name, parameter in new_parameters.items()
        if parameter["required"] and not old_parameters.get(name, {}).get("required")
    ]


def compare_schemas(old, new, location):
    if isinstance(old, list) and isinstance(new, list):  # enum values, or the members of a union
        removed = [value for value in old if all(compare_schemas(value, other, location) for other in new)]
        return [f"{location} no longer allows {value}" for value in removed]
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [] if old == new else [f"{location} was {old!r} and is {new!r}"]
    changes = []
    has_keywords = not location.endswith((".properties", " parameters"))
    for key in old.keys() | new.keys():
        if has_keywords and key in LOWER_BOUNDS | UPPER_BOUNDS:
            sign = 1 if key in LOWER_BOUNDS else -1
            if key in new and (key not in old or sign * new[key] > sign * old[key]):
                changes.append(f"{location}.{key} narrowed to {new[key]}")
        elif key in old and not (has_keywords and key in ANNOTATIONS | {"required"}):
            changes += compare_schemas(old[key], new.get(key, "absent"), f"{location}.{key}")
    return changes


def collect_references(node, schemas, names=None):
    """Return the names of all schemas that `node` refers to, directly or through others."""
    names = set() if names is None else names
    if isinstance(node, dict) and "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        if name not in names:
            names.add(name)
            collect_references(schemas[name], schemas, names)
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            collect_references(child, schemas, names)
    return names
