// The only C++ in the project: Debian 12 has no TOML library for C.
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

void report(const toml::node &node, std::string_view key, void *parent, TomlSink *sink, void *state)
{
    const std::string text = text_of(node);
    const toml::source_position place = node.source().begin;
    const TomlNode flat = {kind_of(node), key.data(), text.data(), key.size(),
                           text.size(),   place.line, place.column};
    void *handle = sink(state, parent, &flat);
    if (handle && node.is_table())
        for (const auto &[name, child] : *node.as_table())
            report(child, name.str(), handle, sink, state);
    if (handle && node.is_array())
        for (const toml::node &child : *node.as_array())
            report(child, "", handle, sink, state);
}

} // namespace

void toml_adapter_parse(const char *text, size_t len, TomlSink *sink, void *state)
{
    const toml::parse_result result = toml::parse(std::string_view(text, len));
    if (result) {
        report(result.table(), "", nullptr, sink, state);
        return;
    }
    const std::string_view cause = result.error().description();
    const toml::source_position place = result.error().source().begin;
    const TomlNode error = {TOML_NODE_ERROR, "",         cause.data(), 0,
                            cause.size(),    place.line, place.column};
    sink(state, nullptr, &error);
}
