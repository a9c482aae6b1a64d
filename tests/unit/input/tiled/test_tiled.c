#include "input/tiled/tiled.h"
#include "unit/harness.h"

#include <stdio.h>

static gf_json json;
static gf_tiled_map map;
static gf_error error;

/* Reads a map of 2 x 2 tiles. Its members are written with apostrophes for quotes. */
static bool read_map(const char *members)
{
    char text[2048];
    snprintf(text, sizeof text, "{'width':2,'height':2,'tilewidth':16,'tileheight':8,%s}", members);
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    const gf_source source = text_source(text);
    gf_tiled_free(&map);
    return gf_json_load(&source, &json, &error) && gf_tiled_read(&json, &map, &error) &&
           gf_tiled_read_cells(&json, &map, &error);
}

static bool is_at(gf_vec2 point, double x, double y)
{
    return point.x == x && point.y == y;
}

TEST(offsets_of_groups_and_layers_add_up_and_rotation_is_clockwise)
{
    ASSERT_OK(read_map("'layers':[{'name':'g','offsetx':100,'visible':false,'layers':[{'name':'a',"
                       "'offsety':10,'objects':[{'class':'room','x':1,'y':2,'width':4,'height':3,"
                       "'rotation':90},{'x':5,'y':5,'polygon':[{'x':0,'y':0},{'x':2,'y':-1}]},"
                       "{'type':'start','x':7,'y':8,'point':true}]}]}]"));
    const gf_tiled_object *objects = map.objects.items;
    ck_assert_int_eq(map.objects.count, 3);
    ck_assert_str_eq(objects[0].kind, "room");
    ck_assert_str_eq(objects[0].layer->group->name, "g");
    ck_assert(!objects[0].visible);
    ck_assert(is_at(objects[0].points[1], 101, 16) && is_at(objects[0].points[2], 98, 16));
    ck_assert(objects[1].shape == GF_TILED_POLYGON && is_at(objects[1].points[1], 107, 14));
    ck_assert(objects[2].shape == GF_TILED_POINT && is_at(objects[2].points[0], 107, 18));
}

TEST(a_tile_object_stands_on_its_position_and_takes_its_tiles_kind_and_size)
{
    ASSERT_OK(read_map("'tilesets':[{'firstgid':5,'tilewidth':32,'tileheight':4,'tiles':{'1':"
                       "{'type':'brick'}},'tileproperties':{'1':{'hits':'2'}}}],"
                       "'layers':[{'objects':[{'gid':2147483654,'x':10,'y':20}]}]"));
    const gf_tiled_object *object = map.objects.items;
    ck_assert_str_eq(object->kind, "brick");
    ck_assert(is_at(object->points[0], 10, 16) && is_at(object->points[2], 42, 20));
    const gf_tiled_tile *tile = gf_tiled_find_tile(&map, object->gid);
    ck_assert_str_eq(gf_tiled_property_in(tile->properties, "hits")->valuestring, "2");
}

TEST(new_properties_are_found_by_name)
{
    ASSERT_OK(read_map("'layers':[],'properties':[{'name':'Hit Points','type':'int','value':3}]"));
    ck_assert_int_eq(gf_tiled_property(json.root, "hits|hit_points")->valueint, 3);
    ck_assert_ptr_null(gf_tiled_property(json.root, "value"));
}

TEST(every_encoding_gives_the_same_cells)
{
    static const char *const layers[] = {
        "'layers':[{'data':[0,1,2147483650,0]}]",
        "'layers':[{'data':'AAAAAAEAAAACAACAAAAAAA=='}]",
        "'layers':[{'compression':'zlib','data':'eJxjYGBgYARiJgaGBiDFAAACrACE'}]",
        "'layers':[{'compression':'gzip','data':'H4sIAAAAAAACA2NgYGBgBGImBoYGIMUAANWw3YQQAAAA'}]",
        ("'layers':[{'chunks':[{'x':1,'y':0,'width':1,'height':1,'data':[1]},"
         "{'x':-1,'y':1,'width':2,'height':1,'data':[0,2]}]}]"),
    };
    for (size_t i = 0; i < GF_COUNT(layers); i++) {
        ASSERT_OK(read_map(layers[i]));
        ck_assert_int_eq(map.cells.count, 2);
        ck_assert(map.cells.items[0].gid == 1 && is_at(map.cells.items[0].position, 16, 0));
        ck_assert(map.cells.items[1].gid == 2 && is_at(map.cells.items[1].position, 0, 8));
    }
}

/* The same in XML. The content starts on line 2. */
static bool read_tmx(const char *content)
{
    char text[2048];
    snprintf(text, sizeof text,
             "<map width='2' height='2' tilewidth='16' tileheight='8'>\n%s</map>", content);
    const gf_source source = text_source(text);
    gf_tiled_free(&map);
    return gf_tiled_load(&source, &json, &error) && gf_tiled_read(&json, &map, &error) &&
           gf_tiled_read_cells(&json, &map, &error);
}

TEST(every_encoding_in_xml_gives_the_same_cells)
{
    static const char *const layers[] = {
        "<layer><data encoding='csv'>\n0,1,\n2147483650,0\n</data></layer>",
        "<layer><data><tile/><tile gid='1'/><tile gid='2'/><tile gid='0'/></data></layer>",
        "<layer><data encoding='base64'>\n  AAAAAAEAAAACAACAAAAAAA==\n </data></layer>",
        ("<layer><properties><property name='a' value='b'/></properties><data encoding='base64' "
         "compression='zlib'>eJxjYGBgYARiJgaGBiDFAAACrACE</data></layer>"),
        ("<layer><data encoding='csv'><chunk x='1' y='0' width='1' height='1'>1</chunk>"
         "<chunk x='-1' y='1' width='2' height='1'>0,2</chunk></data></layer>"),
    };
    for (size_t i = 0; i < GF_COUNT(layers); i++) {
        ASSERT_OK(read_tmx(layers[i]));
        ck_assert_int_eq(map.cells.count, 2);
        ck_assert(map.cells.items[0].gid == 1 && is_at(map.cells.items[0].position, 16, 0));
        ck_assert(map.cells.items[1].gid == 2 && is_at(map.cells.items[1].position, 0, 8));
    }
}

TEST(objects_in_xml_have_their_shapes_and_properties)
{
    ASSERT_OK(read_tmx(
        "<tileset firstgid='5'><image source='a.png'/><tile id='1' type='brick'><objectgroup>"
        "<object x='1'/></objectgroup></tile></tileset><imagelayer/>"
        "<group name='g' offsetx='100' visible='0'><objectgroup offsety='10'>"
        "<object name='&quot;a&quot;' x='5' y='5'><polygon points='0,0 2,-1'/></object>"
        "<object gid='6' width='4' height='4'><properties><property name='solid' type='bool' "
        "value='false'/><property name='note'>two\nlines</property></properties></object>"
        "<object width='4' height='4'><ellipse/></object></objectgroup></group>"));
    const gf_tiled_object *objects = map.objects.items;
    ck_assert_int_eq(map.objects.count, 3);
    ck_assert_str_eq(objects[0].name, "\"a\"");
    ck_assert(!objects[0].visible && is_at(objects[0].points[1], 107, 14));
    ck_assert_str_eq(objects[1].kind, "brick");
    ck_assert(cJSON_IsFalse(gf_tiled_property(objects[1].node, "solid")));
    ck_assert_str_eq(gf_tiled_property(objects[1].node, "note")->valuestring, "two\nlines");
    ck_assert(objects[2].shape == GF_TILED_ELLIPSE);
}

TEST(errors_in_xml_name_their_line)
{
    ASSERT_REFUSED(read_tmx("<layer><data encoding='csv'>\n0,1,\nx,0\n</data></layer>"),
                   "test:4:1:");
    ASSERT_REFUSED(read_tmx("<objectgroup>\n\n<object x='left'/></objectgroup>"), "test:4:");
    ASSERT_REFUSED(read_tmx("<layer>"), "test:2:10: the XML is damaged");
}

TEST(damaged_maps_are_refused)
{
    ASSERT_REFUSED(read_map("'layers':[{'data':[1,2,3]}]"), "not the 4 tiles");
    ASSERT_REFUSED(read_map("'layers':[{'compression':'zlib','data':'AAAA'}]"), "damaged");
    ASSERT_REFUSED(read_map("'layers':[{'compression':'zstd','data':'AAAA'}]"), "zstd");
    ASSERT_REFUSED(read_map("'layers':[{'objects':[{'x':'left'}]}]"), "test:1:");
    ASSERT_REFUSED(read_map("'layers':[{'objects':[7]}]"), "must be an object");
}
