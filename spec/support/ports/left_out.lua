-- The specs that do not apply to a target of scripts/ports. Each row is { targets, reason, specs... }. A spec is a file
-- or a folder under spec/, or a file followed by ": " and a part of the spec's name.
return {}
