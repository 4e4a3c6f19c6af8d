#include "tui/publish/dotnet.h"

#include "loaders/containers/folder.h"
#include "model/base/hash.h"
#include "tui/publish/disk.h"

#include <sys/utsname.h>

/* The SDK reads these files after each project's own properties, and before it acts on them. But
 * the Web SDK has looked at PublishAot by then, and a publish profile is read only afterwards. */
static const char choose_native[] =
    "  <!-- Has a publish make all that whybig reads:\n"
    "       dotnet publish -p:BeforeMicrosoftNETSdkTargets=\"$PWD/whybig.targets\" -->\n"
    "  <!-- Native AOT, for a program that has chosen no other way to ship. -->\n"
    "  <PropertyGroup Condition=\"\n"
    "      '$(PublishAot)$(PublishTrimmed)$(PublishSingleFile)$(PublishReadyToRun)' == ''\n"
    "      and '$(PublishProfile)$(PublishProfileFullPath)$(WebPublishProfileFile)' == ''\n"
    "      and '$(UsingMicrosoftNETSdkWebAssembly)$(IsTestProject)' == ''\n"
    "      and $(OutputType.ToLowerInvariant().EndsWith('exe'))\n"
    "      and $([System.Text.RegularExpressions.Regex]::IsMatch('$(TargetFramework)', "
    "'^net([89]|[1-9][0-9])[.][0-9]+$'))\">\n"
    "    <PublishAot>true</PublishAot>\n"
    "    <!-- The Web SDK does this for a project that sets PublishAot itself. -->\n"
    "    <EventSourceSupport Condition=\"'$(EventSourceSupport)' == ''\n"
    "        and '$(UsingMicrosoftNETSdkWeb)' == 'true'\">true</EventSourceSupport>\n"
    "  </PropertyGroup>\n"
    "  <PropertyGroup>\n"
    "    <_TrimmerDumpDependencies>true</_TrimmerDumpDependencies>\n"
    "  </PropertyGroup>\n";

static const char make_mstat[] = "  <PropertyGroup>\n"
                                 "    <IlcGenerateMstatFile>true</IlcGenerateMstatFile>\n"
                                 "  </PropertyGroup>\n";

/* IlcGenerateDgmlFile would write the codegen graph too, which takes as long again. That is needed
 * only where the compiler does not optimise, and so does not scan. */
static const char make_graph[] =
    "  <ItemGroup>\n"
    "    <IlcArg Include=\"--scanfulllog\" />\n"
    "  </ItemGroup>\n"
    "  <ItemGroup Condition=\"'$(IlcGenerateDgmlFile)' != 'true'\">\n"
    "    <IlcArg "
    "Include=\"--scandgmllog:$(NativeIntermediateOutputPath)$(TargetName).scan.dgml.xml\""
    " />\n"
    "    <IlcArg "
    "Include=\"--dgmllog:$(NativeIntermediateOutputPath)$(TargetName).codegen.dgml.xml\"\n"
    "        Condition=\"'$(Optimize)' != 'true'\" />\n"
    "  </ItemGroup>\n";

void dotnet_write_targets(struct text *text)
{
    text_format(text, "<Project>\n%s%s%s</Project>\n", choose_native, make_mstat, make_graph);
}

/* In a PathMap, a separator is escaped by doubling it. */
static void add_mapped_folder(struct text *text, const char *folder)
{
    for (const char *c = folder; *c; c++)
        for (int turn = strchr(",=", *c) ? 2 : 1; turn > 0; turn--)
            text_add_for_msbuild(text, (struct bytes){c, 1});
    text_add_char(text, '/');
}

/* The compiler writes the user's paths in place of the copy's, so that the build is byte for byte
 * what it would be at home. A property that is "local" wins over the command line's. Only the size
 * of a build with other settings is wanted, so that needs no graph. */
static void write_own_targets(struct publish publish, struct text *text)
{
    text_add_string(text, "<Project TreatAsLocalProperty=\"PathMap");
    for (struct bytes rest = bytes_of(publish.settings ? publish.settings : ""); rest.size;) {
        struct bytes property = bytes_skip(bytes_before(bytes_split(&rest, '\n'), '>'), 1);
        text_format(text, ";%.*s", BYTES_PRINT(property));
    }
    text_add_string(text, "\">\n  <PropertyGroup>\n"
                          "    <PathMap Condition=\"'$(PathMap)' != ''\">$(PathMap),</PathMap>\n"
                          "    <PathMap>$(PathMap)");
    add_mapped_folder(text, publish.copy);
    text_add_char(text, '=');
    add_mapped_folder(text, publish.project->root);
    text_format(text, "</PathMap>\n  </PropertyGroup>\n%s", make_mstat);
    if (publish.settings) {
        text_add_string(text, "  <PropertyGroup Condition=\"'$(MSBuildProjectFile)' == '");
        text_add_for_msbuild(text, bytes_after_last(bytes_of(publish.file), '/'));
        text_format(text, "'\">\n%s  </PropertyGroup>\n", publish.settings);
    }
    text_format(text, "%s</Project>\n", publish.settings ? "" : make_graph);
}

/* Adds a line of the SDK's output, with paths from the root, and less the project that MSBuild
 * names at its end. One that is there already is left out. */
static void add_line(struct text *lines, struct bytes line, const char *copy)
{
    struct text plain = {0};
    text_add_string(&plain, "\n  ");
    line = bytes_trim(line);
    if (bytes_contain(line, "proj]") || bytes_contain(line, "proj::"))
        line = bytes_trim(bytes_before_group(line, '[', ']'));
    while (line.size) {
        size_t end = bytes_find(line, bytes_of(copy));
        text_add(&plain, bytes_take(line, end));
        line = bytes_skip(line, end + strlen(copy) + 1);
    }
    if (!bytes_contain(text_bytes(lines), text_string(&plain)))
        text_add(lines, text_bytes(&plain));
    text_free(&plain);
}

/* Where no line is marked as an error, the last lines must do: of standard error, if it has any. */
static void tell_errors(const struct child *dotnet, const char *copy, struct errand errand)
{
    enum { MOST_LINES = 12 };
    struct bytes all = bytes_of(arena_format(errand.arena, "%.*s\n%.*s", BYTES_PRINT(dotnet->out),
                                             BYTES_PRINT(dotnet->err)));
    bool has_marks = bytes_contain(all, ": error ");
    all = has_marks || !bytes_trim(dotnet->err).size ? all : dotnet->err;
    VECTOR(struct bytes) wanted = {0};
    while (all.size) {
        struct bytes line = bytes_trim(bytes_split(&all, '\n'));
        if (has_marks ? bytes_contain(line, ": error ") : line.size > 0)
            VECTOR_PUSH(wanted, line);
    }
    struct text lines = {0};
    uint32_t first = has_marks || wanted.count < MOST_LINES ? 0 : wanted.count - MOST_LINES;
    for (uint32_t i = first; i < wanted.count && i < first + MOST_LINES; i++)
        add_line(&lines, wanted.at[i], copy);
    if (lines.size)
        error_format(errand.error, "dotnet publish failed:%s%s", text_string(&lines),
                     wanted.count > first + MOST_LINES ? "\n  and more" : "");
    text_free(&lines);
    free(wanted.at);
}

static bool is_later(struct stamp a, struct stamp b)
{
    return a.seconds != b.seconds ? a.seconds > b.seconds : a.nanoseconds > b.nanoseconds;
}

/* A project may put its obj/ anywhere. Its own mstat is the last to be written, and one that came
 * with the source is older than the targets file. */
static const char *find_mstat(const char *copy, const char *targets, struct errand errand)
{
    const struct file *start = file_open(targets, errand.arena, errand.error);
    const struct file *latest = start;
    file_list files = {0};
    folder_list(copy, true, errand.arena, &files, errand.error);
    for (uint32_t i = 0; start && i < files.count; i++)
        if (bytes_has_suffix(file_name(files.at[i]), ".mstat") &&
            bytes_has_suffix(file_folder(files.at[i]), "/native/") &&
            is_later(files.at[i]->stamp, latest->stamp))
            latest = files.at[i];
    return latest == start ? NULL : latest->path;
}

/* The output goes below bin/, from where source lines find their checkout. */
const char *dotnet_publish(struct publish publish, struct errand errand)
{
    struct arena *arena = errand.arena;
    const char *file = arena_format(arena, "%s/%s", publish.copy, publish.file);
    const char *folder = arena_copy(arena, file_parent(bytes_of(file))).at;
    const char *output = arena_format(arena, "%sbin/whybig/%s", folder, publish.project->name);
    const char *targets =
        arena_format(arena, "%.*swhybig.targets", BYTES_PRINT(file_parent(bytes_of(publish.copy))));
    struct text text = {0};
    write_own_targets(publish, &text);
    if (!disk_write(targets, bytes_of(arena_take(arena, &text)), errand.error))
        return NULL;
    text_add_string(&text, "-p:BeforeMicrosoftNETSdkTargets=");
    text_add_for_msbuild(&text, bytes_of(targets));
    struct child dotnet = {
        .folder = folder,
        .words = WORDS("dotnet", "publish", file, "--output", output, arena_take(arena, &text)),
        .arguments = publish.arguments};
    if (!child_run(&dotnet, errand)) {
        tell_errors(&dotnet, publish.copy, errand);
        return NULL;
    }
    const char *mstat = find_mstat(publish.copy, targets, errand);
    file_list files = {0};
    if (mstat || (folder_list(output, true, arena, &files, errand.error) && files.count))
        return mstat ? mstat : output;
    error_format(errand.error,
                 "dotnet publish wrote no files; is %s a program that can be published?",
                 publish.file);
    return NULL;
}

/* An old commit's global.json may choose another SDK than today's, so all that are installed count.
 */
bool dotnet_identify(const struct project *project, const char *const *arguments, uint64_t *hash,
                     struct errand errand)
{
    const char *file = arena_format(errand.arena, "%s/%s", project->root, project->file);
    const char *folder = arena_copy(errand.arena, file_parent(bytes_of(file))).at;
    struct child chosen = {.folder = folder, .words = WORDS("dotnet", "--version")};
    struct child installed = {.folder = folder, .words = WORDS("dotnet", "--list-sdks")};
    struct utsname system = {0};
    if (!child_run(&chosen, errand))
        return false;
    child_run(&installed, errand);
    uname(&system);
    *hash = hash_join(hash_bytes(chosen.out), hash_bytes(installed.out));
    for (const char *const *part =
             WORDS(WHYBIG_VERSION, make_graph, system.sysname, system.machine, file);
         *part; part++)
        *hash = hash_join(*hash, hash_bytes(bytes_of(*part)));
    for (; arguments && *arguments; arguments++)
        *hash = hash_join(*hash, hash_bytes(bytes_of(*arguments)));
    return true;
}
