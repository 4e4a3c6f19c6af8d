#include "model/advice/traps.h"

const struct trap traps[] = {
    {.callees = NAMES("Regex", "Regex.*"),
     .sign = "RegexParser",
     .checked = 11,
     .change = "Use a partial method with [GeneratedRegex(pattern)] for every Regex",
     .cost = "Each pattern must be known when the program is built."},
    {.callees = NAMES("Queryable.*"),
     .checked = 11,
     .change = "Remove .AsQueryable(), and run the same query on the IEnumerable",
     .cost = "Queries cannot be built from expression trees at run time."},
    {.callees = NAMES("Expression<>.Compile", "LambdaExpression.Compile"),
     .checked = 11,
     .change = "Write a lambda or a delegate in place of Expression.Compile()",
     .cost = "The code must be known when the program is built."},
    {.callees = NAMES("JsonSerializer.*", "DefaultJsonTypeInfoResolver"),
     .sign = "DefaultJsonTypeInfoResolver",
     .checked = 11,
     .change = "Pass a JsonSerializerContext with [JsonSerializable] to every call",
     .cost = "Each type that is serialised must be listed."},
    {.callees = NAMES("JsonConvert.*", "XmlSerializer", "XmlSerializer.*",
                      "DataContractSerializer*", "DataContractJsonSerializer*"),
     .checked = 11,
     .change = "Use a serialiser that needs no reflection: JsonSerializerContext, XmlWriter",
     .cost = "Each type that is serialised must be listed, or written out."},
    {.callees = NAMES("ConfigurationBinder.*"),
     .checked = 11,
     .change = "<EnableConfigurationBindingGenerator>true</EnableConfigurationBindingGenerator>",
     .cost = "The types of options must be known when the program is built."},
    {.callees = NAMES("WebApplication.CreateBuilder"),
     .checked = 11,
     .change = "Call WebApplication.CreateSlimBuilder in place of CreateBuilder",
     .cost = "HTTPS, HTTP/3, IIS and some loggers must be added by hand.",
     .code = NAMED_CODE(
         {.owners = NAMES("*.WebHostBuilderKestrelExtensions"),
          .members = NAMES("UseKestrelHttpsConfiguration")},
         {.owners = NAMES("*.WebHostBuilderQuicExtensions", "*.WebHostBuilderIISExtensions",
                          "*.StaticWebAssetsLoader", "*.RegexInlineRouteConstraint",
                          "*.EventLoggerFactoryExtensions", "*.DebugLoggerFactoryExtensions",
                          "*.EventSourceLoggerFactoryExtensions")})},
    {.callees = NAMES("WebApplication.CreateSlimBuilder"),
     .checked = 11,
     .change = "Call WebApplication.CreateEmptyBuilder, and add only what is needed",
     .cost = "The server, routing, configuration and logging must be added by hand.",
     .code = NAMED_CODE({.owners = NAMES("*.WebApplicationBuilder"), .members = NAMES("*Slim")})},
    {.callees = NAMES("Host.CreateApplicationBuilder", "Host.CreateDefaultBuilder"),
     .checked = 11,
     .change = "Call Host.CreateEmptyApplicationBuilder, and add only what is needed",
     .cost = "Sources of configuration and loggers must be added by hand.",
     .code = NAMED_CODE({.owners = NAMES("*.HostingHostBuilderExtensions"),
                         .members = NAMES("ApplyDefaultAppConfiguration", "AddDefaultServices")})},
    {0},
};

bool trap_has_sign(const struct build *build, const struct trap *trap)
{
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        entity_id type = item->role == ROLE_METHOD && item->size
                             ? build_entity(build, item->entity)->parent
                             : NO_ENTITY;
        if (type != NO_ENTITY && bytes_is(entity_text(build_entity(build, type)), trap->sign))
            return true;
    }
    return false;
}

const struct trap *trap_find(const struct build *build, struct bytes callee)
{
    for (const struct trap *trap = traps; trap->callees; trap++)
        if (bytes_match_any(callee, trap->callees) && (!trap->sign || trap_has_sign(build, trap)))
            return trap;
    return NULL;
}
