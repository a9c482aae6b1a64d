# Reading meshes needs GEOS and Assimp. That code stays out of libgamefeel.a, and goes only into
# corridorgen and its own tests. GEOS is linked; Assimp is loaded when a mesh is read.

MESH_OBJECTS := $(call objects,$(MESH_SOURCES))
MESH_PROGRAMS := $(addprefix $(BUILD)/,bin/corridorgen tables/corridorgen \
	replay/corridor_mesh fuzzer/corridor_mesh unit/corridor/mesh/test_extract)
ASSIMP_MAJOR := $(firstword $(subst ., ,$(shell $(PKG_CONFIG) --modversion assimp 2>/dev/null)))

# These are searched last, so that they cannot take the place of the C library's headers.
MESH_INCLUDES := $(patsubst -I%,-idirafter %,$(shell $(PKG_CONFIG) --cflags geos assimp 2>/dev/null))
$(MESH_OBJECTS) $(MESH_SOURCES:%=$(BUILD)/lint/%.linted): INCLUDES += $(MESH_INCLUDES) \
	-DGF_ASSIMP_LIBRARY='"libassimp.so.$(ASSIMP_MAJOR)"'

$(MESH_PROGRAMS): $(MESH_OBJECTS)
$(MESH_PROGRAMS): private MESH_LIBS := $(shell $(PKG_CONFIG) --libs geos 2>/dev/null) -ldl

layers: $(MESH_OBJECTS)
deb: export GAMEFEEL_ASSIMP_PACKAGE := libassimp$(ASSIMP_MAJOR)
