// Parses with toml++, and reports each node to C. It is the only C++ in the project: Debian 12 has
// no TOML library for C.
#include "format/toml_adapter.h"

#define TOML_HEADER_ONLY 1
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_UNRELEASED_FEATURES 1
#define TOML_ENABLE_FORMATTERS 0
// toml++ asserts, and tells the optimiser to assume, things that malformed input can violate.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <sstream>
#include <string>

namespace
{

TomlNodeKind kind_of(const toml::node &node)
{
    switch (node.type()) {
    case toml::node_type::table:
        return TOML_NODE_TABLE;
    case toml::node_type::array:
        return TOML_NODE_ARRAY;
    case toml::node_type::string:
        return TOML_NODE_STRING;
    case toml::node_type::integer:
        return TOML_NODE_INTEGER;
    case toml::node_type::floating_point:
        return TOML_NODE_FLOAT;
    case toml::node_type::boolean:
        return TOML_NODE_BOOL;
    default:
        return TOML_NODE_DATE;
    }
}

std::string text_of(const toml::node &node)
{
    if (node.is_string())
        return node.as_string()->get();
    if (node.is_integer())
        return std::to_string(node.as_integer()->get());
    if (!node.is_value())
        return "";
    std::ostringstream text;
    text.precision(15);
    node.visit([&](const auto &value) {
        if constexpr (toml::is_value<decltype(value)>)
            text << std::boolalpha << value.get();
    });
    return text.str();
}

TomlRegion region_of(const toml::source_region &source)
{
    return {{source.begin.line, source.begin.column}, {source.end.line, source.end.column}};
}

void report(const toml::node &node, const toml::key &key, void *parent, TomlSink *sink, void *state)
{
    const std::string text = text_of(node);
    TomlNode flat = {};
    flat.kind = kind_of(node);
    flat.key = key.data();
    flat.key_len = key.length();
    flat.key_region = region_of(key.source());
    flat.text = text.data();
    flat.text_len = text.size();
    flat.region = region_of(node.source());
    void *handle = sink(state, parent, &flat);
    if (handle && node.is_table())
        for (const auto &[name, child] : *node.as_table())
            report(child, name, handle, sink, state);
    if (handle && node.is_array())
        for (const toml::node &child : *node.as_array())
            report(child, toml::key(), handle, sink, state);
}

} // namespace

void toml_adapter_parse(const char *text, size_t len, TomlSink *sink, void *state)
{
    const toml::parse_result result = toml::parse(std::string_view(text, len));
    if (result) {
        report(result.table(), toml::key(), nullptr, sink, state);
        return;
    }
    const std::string_view cause = result.error().description();
    TomlNode error = {};
    error.kind = TOML_NODE_ERROR;
    error.text = cause.data();
    error.text_len = cause.size();
    error.region = region_of(result.error().source());
    sink(state, nullptr, &error);
}
