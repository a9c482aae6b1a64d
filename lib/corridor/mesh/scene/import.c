/* Assimp is loaded only here, with dlopen. Linking it would add some 4 ms to every start of the
 * tool, which is more than a whole `verify` of a JSON layout takes. */
#include "corridor/mesh/scene/import.h"
#include "corridor/layout/geometry.h"
#include "input/text/bytes.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_MIB = 256, MOST_TRIANGLES = 2000000, MOST_NODES = 200000 };
#define FURTHEST 1e6 /* from the origin, in metres */

bool gf_corridor_load_bytes(const gf_source *source, gf_buffer *content, gf_error *error)
{
    gf_bytes *bytes = gf_bytes_open(source, error);
    char piece[1 << 16];
    size_t size = sizeof piece;
    bool ok = bytes;
    while (ok && size == sizeof piece) {
        ok = gf_bytes_read(bytes, piece, sizeof piece, &size, error) &&
             (content->size + size <= (size_t)MOST_MIB << 20 ||
              gf_fail(error, "%s: is over %d MiB; export it without its textures and dressing",
                      gf_source_name(source), MOST_MIB));
        if (ok)
            gf_buffer_append(content, piece, size);
    }
    gf_bytes_close(bytes);
    return ok && (!content->failed || gf_fail_memory(error));
}

/* ---- The files, as Assimp sees them */

typedef struct {
    const gf_corridor_mesh_file *mesh;
    gf_short_text alias; /* the mesh's name for Assimp, whose ending picks the importer */
    gf_corridor_side_files *side_files;
    bool lacks_materials;
    bool failed; /* as `error` says, although Assimp may go on */
    gf_error *error;
} file_system;

typedef struct {
    struct aiFile interface;
    gf_span content;
    size_t position;
    gf_buffer loaded; /* of a side file */
} open_file;

static size_t read_items(struct aiFile *interface, char *out, size_t size, size_t count)
{
    open_file *file = (open_file *)interface;
    count = size > 0 ? gf_min_size(count, (file->content.size - file->position) / size) : 0;
    memcpy(out, file->content.data + file->position, size * count);
    file->position += size * count;
    return count;
}

static size_t tell(struct aiFile *interface)
{
    return ((open_file *)interface)->position;
}

static size_t measure(struct aiFile *interface)
{
    return ((open_file *)interface)->content.size;
}

static enum aiReturn seek(struct aiFile *interface, size_t offset, enum aiOrigin origin)
{
    open_file *file = (open_file *)interface;
    offset += origin == aiOrigin_CUR   ? file->position
              : origin == aiOrigin_END ? file->content.size
                                       : 0;
    if (offset > file->content.size)
        return aiReturn_FAILURE;
    file->position = offset;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *io, struct aiFile *interface)
{
    (void)io;
    gf_buffer_free(&((open_file *)interface)->loaded);
    free(interface);
}

static bool list_side_file(gf_corridor_side_files *files, const char *path, gf_error *error)
{
    const size_t size = strlen(path) + 1;
    if (files->size + size >= sizeof files->paths)
        return gf_fail(error, "names too many other files; export it as one .glb");
    memcpy(files->paths + files->size, path, size);
    files->size += size;
    return true;
}

/* Assimp leaves the percent-encoding in, and Blender writes a space as %20. */
static void put_uri(gf_buffer *path, const char *uri)
{
    while (*uri) {
        const bool encoded = uri[0] == '%' && strspn(uri + 1, "0123456789abcdefABCDEF") >= 2;
        gf_buffer_put(path, (char)(encoded ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri));
        uri += encoded ? 3 : 1;
    }
}

/* Assimp tries several spellings of a name, so a file that is not there is no error yet. */
static bool load_side_file(file_system *files, const char *name, gf_buffer *content)
{
    const char *mesh = files->mesh->source->name;
    gf_buffer path = {0};
    gf_buffer_printf(&path, "%.*s", name[0] == '/' ? 0 : (int)(gf_base_name(mesh) - mesh), mesh);
    put_uri(&path, strncmp(name, "./", 2) == 0 ? name + 2 : name);
    const gf_source side = gf_source_beside(files->mesh->source, gf_buffer_text(&path));
    struct stat status;
    const bool exists = stat(side.name, &status) == 0 && S_ISREG(status.st_mode);
    files->failed =
        files->failed || (exists && !(list_side_file(files->side_files, side.name, files->error) &&
                                      gf_corridor_load_bytes(&side, content, files->error)));
    gf_buffer_free(&path);
    return exists && !files->failed;
}

static struct aiFile *open_named(struct aiFileIO *io, const char *name, const char *mode)
{
    (void)mode;
    file_system *files = (file_system *)io->UserData;
    open_file *file = malloc(sizeof *file);
    if (!file)
        return NULL;
    *file = (open_file){
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek},
        files->mesh->content};
    if (strcmp(name, files->alias.text) == 0)
        return &file->interface;
    if (!load_side_file(files, name, &file->loaded)) {
        close_file(io, &file->interface);
        return NULL;
    }
    file->content = (gf_span){gf_buffer_text(&file->loaded), file->loaded.size};
    return &file->interface;
}

/* Assimp drops such faces, and does without materials, with only a line in its log. */
static void watch_log(const char *message, char *context)
{
    file_system *files = (file_system *)context;
    if (strstr(message, "out-of-range indices"))
        files->failed = !gf_fail(files->error, "is damaged: faces use vertices that are not there");
    files->lacks_materials |= strstr(message, "Unable to locate material file") != NULL;
}

/* ---- From its scene to ours */

/* An affine transform, in the precision that Assimp's matrices lack. */
typedef struct {
    gf_vec3 x, y, z, origin;
} transform;

static gf_vec3 turned(const transform *by, double x, double y, double z)
{
    return gf_vec3_add(gf_vec3_add(gf_vec3_scale(by->x, x), gf_vec3_scale(by->y, y)),
                       gf_vec3_scale(by->z, z));
}

static transform composed(const transform *parent, const struct aiMatrix4x4 *own)
{
    return (transform){turned(parent, own->a1, own->b1, own->c1),
                       turned(parent, own->a2, own->b2, own->c2),
                       turned(parent, own->a3, own->b3, own->c3),
                       gf_vec3_add(parent->origin, turned(parent, own->a4, own->b4, own->c4))};
}

static const char *property_of(const struct aiMaterial *material, const char *key)
{
    for (unsigned i = 0; i < material->mNumProperties; i++)
        if (strcmp(material->mProperties[i]->mKey.data, key) == 0)
            return material->mProperties[i]->mData;
    return NULL;
}

static float factor_of(const struct aiMaterial *material, const char *key, float otherwise)
{
    const char *bytes = property_of(material, key);
    if (bytes)
        memcpy(&otherwise, bytes, sizeof otherwise);
    return otherwise;
}

static bool has_texture(const struct aiMaterial *material, enum aiTextureType type)
{
    for (unsigned i = 0; i < material->mNumProperties; i++)
        if (material->mProperties[i]->mSemantic == type)
            return true;
    return false;
}

static bool is_clear(const struct aiMaterial *material)
{
    const char *mode = property_of(material, "$mat.gltf.alphaMode"); /* a length, then the text */
    return factor_of(material, "$mat.transmission.factor", 0) > 0 ||
           (mode ? strcmp(mode + sizeof(uint32_t), "OPAQUE") != 0
                 : factor_of(material, "$mat.opacity", 1) < 1 ||
                       has_texture(material, aiTextureType_OPACITY));
}

/* NULL unless `data` has an entry of that name and type. */
static const void *entry_of(const struct aiMetadata *data, const char *key, aiMetadataType type)
{
    for (unsigned i = 0; data && i < data->mNumProperties; i++)
        if (strcmp(data->mKeys[i].data, key) == 0 && data->mValues[i].mType == type)
            return data->mValues[i].mData;
    return NULL;
}

/* Godot exports hidden nodes too, and marks only the topmost. */
static bool is_hidden(const struct aiNode *node)
{
    const struct aiMetadata *extensions = entry_of(node->mMetaData, "extensions", AI_AIMETADATA);
    const bool *visible =
        entry_of(entry_of(extensions, "KHR_node_visibility", AI_AIMETADATA), "visible", AI_BOOL);
    return (visible && !*visible) || (node->mParent && is_hidden(node->mParent));
}

static bool check_place(gf_vec3 point, const char *node, gf_error *error)
{
    return gf_vec3_length(point) <= FURTHEST ||
           gf_fail(error, "the node '%s' has a position that is not a number, or over %g km away",
                   node, FURTHEST / 1000);
}

static bool add_faces(gf_corridor_scene *scene, const struct aiMesh *mesh, bool clear,
                      const transform *to_file, gf_error *error)
{
    if (scene->faces.count + mesh->mNumFaces > MOST_TRIANGLES)
        return gf_fail(error, "has over %d triangles; export only the floors, walls and triggers",
                       MOST_TRIANGLES);
    gf_corridor_face face = {.node = (int)scene->nodes.count - 1, .is_clear = clear};
    for (const struct aiFace *read = mesh->mFaces; read < mesh->mFaces + mesh->mNumFaces; read++) {
        for (unsigned i = 0; i < 3; i++) {
            const struct aiVector3D vertex = mesh->mVertices[read->mIndices[i % read->mNumIndices]];
            face.corners[i] = gf_corridor_from_file(
                scene->convention,
                gf_vec3_add(to_file->origin, turned(to_file, vertex.x, vertex.y, vertex.z)));
            if (!check_place(face.corners[i], gf_corridor_node_of(scene, &face)->name, error))
                return false;
        }
        if (!GF_PUSH(&scene->faces, face))
            return gf_fail_memory(error);
    }
    return true;
}

static gf_vec2 level_x_axis(gf_corridor_convention convention, gf_vec3 x)
{
    convention.half_turned = false; /* that turns positions, and leaves each node's yaw */
    const gf_vec3 upright = gf_corridor_from_file(convention, x);
    const gf_vec2 level = gf_corridor_from_above(upright);
    return gf_vec2_length(level) > 1e-3 * fabs(upright.z) ? gf_corridor_normalized(level)
                                                          : (gf_vec2){1, 0};
}

static bool add_node(gf_corridor_scene *scene, const struct aiScene *read,
                     const struct aiNode *node, int parent, const transform *above, gf_error *error)
{
    const transform to_file = composed(above, &node->mTransformation);
    const gf_corridor_node added = {gf_arena_text(&scene->names, node->mName.data), parent,
                                    gf_corridor_from_file(scene->convention, to_file.origin),
                                    level_x_axis(scene->convention, to_file.x)};
    const int index = (int)scene->nodes.count;
    if (index == MOST_NODES)
        return gf_fail(error, "has over %d nodes; export only the floors, walls and triggers",
                       MOST_NODES);
    if (!added.name || !GF_PUSH(&scene->nodes, added))
        return gf_fail_memory(error);
    bool ok = check_place(added.origin, added.name, error);
    for (unsigned i = 0; ok && i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = read->mMeshes[node->mMeshes[i]];
        ok = add_faces(scene, mesh,
                       is_hidden(node) || is_clear(read->mMaterials[mesh->mMaterialIndex]),
                       &to_file, error);
    }
    for (unsigned i = 0; ok && i < node->mNumChildren; i++)
        ok = add_node(scene, read, node->mChildren[i], index, &to_file, error);
    return ok;
}

/* ---- The library */

typedef struct {
    __typeof__(aiImportFileEx) *import;
    __typeof__(aiGetErrorString) *last_error;
    __typeof__(aiAttachLogStream) *attach_log;
} assimp;

static bool load_assimp(assimp *library, gf_error *error)
{
    void *handle = dlopen(GF_ASSIMP_LIBRARY, RTLD_LAZY);
    return (handle && (*(void **)&library->import = dlsym(handle, "aiImportFileEx")) &&
            (*(void **)&library->last_error = dlsym(handle, "aiGetErrorString")) &&
            (*(void **)&library->attach_log = dlsym(handle, "aiAttachLogStream"))) ||
           gf_fail_environment(error, "reading a mesh needs Assimp: %s", dlerror());
}

/* What Assimp would misread, or refuse without saying why. */
static bool check_content(gf_span content, gf_error *error)
{
    static const char *const extensions[] = {"KHR_mesh_quantization", "_meshopt_compression",
                                             "EXT_mesh_gpu_instancing"};
    if (gf_span_starts(content, "version https://git-lfs"))
        return gf_fail(error, "is a Git LFS pointer, not the mesh; run git lfs pull");
    for (size_t i = 0; i < GF_COUNT(extensions); i++)
        if (gf_span_contains(content, extensions[i]))
            return gf_fail(error,
                           "uses the glTF extension %s, which is not read; export it without",
                           extensions[i] + (extensions[i][0] == '_'));
    return content.size > 0 || gf_fail(error, "is empty");
}

bool gf_corridor_import(const gf_corridor_mesh_file *file, gf_corridor_scene *scene,
                        gf_corridor_side_files *side_files, gf_error *error)
{
    *scene = (gf_corridor_scene){file->convention};
    assimp library;
    if (!check_content(file->content, error) || !load_assimp(&library, error))
        return false;
    file_system files = {file, gf_format_short("mesh.%s", file->format), side_files,
                         .error = error};
    struct aiFileIO io = {open_named, close_file, (char *)&files};
    library.attach_log(&(struct aiLogStream){watch_log, (char *)&files});
    const struct aiScene *read = library.import(
        files.alias.text, aiProcess_ValidateDataStructure | aiProcess_Triangulate, &io);
    if (files.failed)
        return false;
    if (!read || !read->mRootNode) {
        const char *cause = read ? "it has no nodes" : library.last_error();
        return gf_fail(error, "is damaged, or is not %s: %.300s", file->format,
                       strstr(cause, "No suitable reader") ? "its header or its JSON cannot be read"
                                                           : cause);
    }
    scene->lacks_materials = files.lacks_materials;
    const transform identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return add_node(scene, read, read->mRootNode, -1, &identity, error);
}
