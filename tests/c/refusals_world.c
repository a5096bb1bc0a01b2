/* Bad arguments for bodies, geometries, colliders, attachments and stitches. */
#include "refusals.h"

enum { MOST_HULL_POINTS = 1 << 20, MOST_SAMPLES = 8193 };

/* The height of the sheet's middle vertex. Raised, it makes a tent with an inside. */
#define PEAK a.vectors[VERTICES / 2].y
#define MASS(part) FLOATS(part, 1 / COEFFICIENT, COEFFICIENT)
/* The fields that an attachment and a stitch share. */
#define STRENGTH(def)                                                               \
    (FLOATS((def).compliance, 0, COEFFICIENT), FLOATS((def).max_force, 0, FLT_MAX), \
     FLOATS((def).break_force, 0, FLT_MAX), ANY((def).user_id))

static void body_def(void) {
    SinewBodyDef *def = &a.body_def;
    DEF(*def), POINTER(a.def), POSE(def->pose), POSE(def->mass_frame);
    FLOATS(def->gravity_scale, -1e3f, 1e3f);
    MASS(def->mass), MASS(def->inertia), BAD_FLOAT(def->mass, 0); /* but it has inertia */
}

/* A batch over both solvers, so the first solver's part must wait until the second's has been checked. */
static void batch(SinewBody *bodies) {
    a.length = BATCH;
    POINTS(a.in, *bodies), ANY(a.length);
    for (size_t i = 0; i < BATCH; i++) HANDLE(body, bodies[i]);
}

static void poses(void) {
    POINTS(a.in2, a.poses);
    for (size_t i = 0; i < BATCH; i++) POSE(a.poses[i]);
}

static void states(void) {
    POINTS(a.in2, a.states);
    for (size_t i = 0; i < BATCH; i++)
        POSE(a.states[i].pose), VECTOR(a.states[i].linear_velocity), VECTOR(a.states[i].angular_velocity);
}

static void hull(SinewMesh *mesh) {
    mesh_positions(mesh), BAD_FLOAT(PEAK, 0); /* all in a plane */
    COUNT(mesh->vertex_count, MOST_HULL_POINTS), BAD(mesh->vertex_count, 3, INVALID_ARGUMENT);
    ANY(mesh->indices), ANY(mesh->index_count), ANY(mesh->index_size);
}

static void height_field(SinewGeometryDef *def) {
    def->columns = def->rows = SIDE;
    def->heights = a.scalars;
    POINTER(def->heights), FLOATS(LAST(a.scalars), -EXTENT, EXTENT), UNUSED(def->mesh);
    COUNT(def->columns, MOST_SAMPLES), BAD(def->columns, 1, INVALID_ARGUMENT);
    COUNT(def->rows, MOST_SAMPLES), BAD(def->rows, 1, INVALID_ARGUMENT);
}

static void geometry_def(uint32_t kind) {
    SinewGeometryDef *def = &a.geometry_def;
    def->kind = kind;
    DEF(*def), POINTER(a.def), IDLE(def->reserved), CHOICE(def->kind, SINEW_GEOMETRY_DISTANCE_FIELD);
    if (kind == SINEW_GEOMETRY_HEIGHT_FIELD) {
        height_field(def);
    } else {
        def->mesh = a.cloth_def.mesh;
        PEAK = 1;
        UNUSED(def->heights), UNUSED(def->columns), UNUSED(def->rows);
        kind == SINEW_GEOMETRY_HULL ? hull(&def->mesh) : whole_mesh(&def->mesh);
    }
    if (kind == SINEW_GEOMETRY_DISTANCE_FIELD) {
        def->cell_size = 0.1f;
        BAD_FLOAT(def->cell_size, 10); /* thicker than the tent */
        FLOATS(def->cell_size, 0, EXTENT), rule_float(PART(def->cell_size), 1e-6f, SINEW_ERROR_LIMIT);
    } else {
        UNUSED(def->cell_size);
    }
}

static void zone(SinewZone *forces) {
    VECTOR(forces->acceleration), VECTOR(forces->wind), FLOATS(forces->falloff, 0, EXTENT);
    FLOATS(forces->radial, -EXTENT, EXTENT), FLOATS(forces->vortex, -EXTENT, EXTENT);
    FLOATS(forces->drag, -EXTENT, EXTENT);
}

static void collider_size(SinewColliderDef *def) {
    FLOATS(def->radius, 0, EXTENT), FLOATS(def->half_height, 0, EXTENT), FLOATS(def->half_extents, 0, EXTENT);
    FLOATS(def->top_radius, -EXTENT, EXTENT), FLOATS(def->thickness, -EXTENT, EXTENT);
    FLOATS(def->scale, -1e6f, 1e6f), BAD_FLOAT(def->scale.x, 0), BAD_FLOAT(def->scale.y, 9e-7f);
    BAD_FLOAT(def->scale.z, -9e-7f);
    def->scale.x = 10;
    if (def->shape == SINEW_SHAPE_SPHERE) BAD_FLOAT(def->radius, EXTENT); /* too large once scaled */
}

static void collider_def(uint32_t shape, uint32_t flags) {
    SinewColliderDef *def = &a.collider_def;
    def->shape = shape;
    def->flags = flags;
    DEF(*def), POINTER(a.def), OWN(body, def->body), POSE(def->pose), MATERIAL(*def), collider_size(def);
    ANY(def->user_id), ANY(def->filter), CHOICE(def->shape, SINEW_SHAPE_GEOMETRY);
    CHOICE(def->flags, 2 * SINEW_COLLIDER_REPORT_CONTACTS - 1);
    BAD(def->flags, SINEW_COLLIDER_TRIGGER | SINEW_COLLIDER_ZONE, INVALID_ARGUMENT);
    flags & SINEW_COLLIDER_ZONE ? zone(&def->zone) : UNUSED(def->zone);

    if (shape == SINEW_SHAPE_MESH) def->mesh = a.cloth_def.mesh, whole_mesh(&def->mesh);
    else UNUSED(def->mesh);
    if (shape == SINEW_SHAPE_GEOMETRY) def->geometry = a.live.geometry, HANDLE(geometry, def->geometry);
    else BAD(def->geometry, a.live.geometry.bits, INVALID_ARGUMENT);
    if (shape == SINEW_SHAPE_PLANE)
        BAD(def->flags, SINEW_COLLIDER_ZONE | SINEW_COLLIDER_INVERTED, INVALID_ARGUMENT);
    if (shape >= SINEW_SHAPE_MESH) {
        BAD(def->flags, SINEW_COLLIDER_ZONE, INVALID_ARGUMENT);
        BAD(def->flags, SINEW_COLLIDER_INVERTED, INVALID_ARGUMENT);
    }
}

static void new_vertices(void) {
    SinewGeometryDef *ground = &a.geometry_def;
    ground->kind = SINEW_GEOMETRY_HEIGHT_FIELD;
    ground->columns = ground->rows = SIDE;
    ground->heights = a.scalars;
    SinewCollider rigid = new_geometry_collider(a.live.solver, new_geometry(*ground), at(0, -5, 0));
    HANDLE(collider, a.skin), NO_MESH(a.skin, a.live.collider), NO_MESH(a.skin, rigid);

    a.length = VERTICES;
    a.vectors[0].y += 1;
    POINTS(a.in, a.vectors), VECTOR(LAST(a.vectors)), STRIDE(a.stride, sizeof(SinewVec3));
    CHOICE(a.length, VERTICES), BAD(a.length, VERTICES - 1, INVALID_ARGUMENT);
    BAD(a.length, 0, INVALID_ARGUMENT);
}

static void attachment_def(void) {
    SinewAttachmentDef *def = &a.attachment_def;
    DEF(*def), POINTER(a.def), IDLE(def->reserved), HANDLE(actor, def->actor), OWN(body, def->body);
    BAD(def->actor, a.other.actor.bits, INVALID_HANDLE); /* not in the body's solver */
    POINTER(def->particles), COUNT(def->particle_count, MOST_VERTICES);
    CHOICE(LAST(a.particles), VERTICES - 1), BAD(LAST(a.particles), 0, INVALID_ARGUMENT); /* already held */
    STRENGTH(*def), FLAG(def->hold_orientation);
}

static void stitch_def(void) {
    SinewStitchDef *def = &a.stitch_def;
    DEF(*def), POINTER(a.def), IDLE(def->reserved), STRENGTH(*def), COUNT(def->pair_count, MOST_VERTICES);
    HANDLE(actor, def->actor), BAD(def->actor, a.other.actor.bits, INVALID_HANDLE);
    HANDLE(actor, def->other_actor), BAD(def->other_actor, a.other.actor.bits, INVALID_HANDLE);
    POINTER(def->particles), CHOICE(LAST(a.particles), VERTICES - 1);
    POINTER(def->other_particles), CHOICE(LAST(a.other_particles), 3);
    BAD(def->other_actor, def->actor.bits, INVALID_ARGUMENT); /* joins the last particle to itself */
}

static void probe_bodies(void) {
    PROBE(sinew_body_create(a.live.solver, a.def, a.out), LIVE(solver), body_def(), OUT);
    PROBE(sinew_body_set_def(a.live.body, a.def), LIVE(body), body_def());
    PROBE(sinew_body_destroy(a.live.body), LIVE(body));
    PROBE(sinew_bodies_move(a.in, a.in2, a.length), batch(a.bodies), poses(),
          BAD(LAST(a.bodies), LAST(a.weights).bits, INVALID_ARGUMENT));
    PROBE(sinew_bodies_teleport(a.in, a.in2, a.length), batch(a.bodies), poses());
    PROBE(sinew_bodies_set_states(a.in, a.in2, a.length), batch(a.weights), states(),
          BAD(LAST(a.weights), LAST(a.bodies).bits, INVALID_ARGUMENT));
    PROBE(sinew_bodies_read_impulses(a.in, a.out, a.length), batch(a.weights), OUT);
}

static void probe_geometries(void) {
    for (uint32_t kind = 0; kind <= SINEW_GEOMETRY_DISTANCE_FIELD; kind++) {
        PROBE(sinew_geometry_create(a.def, a.out), geometry_def(kind), OUT);
    }
    PROBE(sinew_geometry_destroy(a.live.geometry), LIVE(geometry));
    PROBE(sinew_geometry_read_triangles(a.live.geometry, a.out, a.capacity, a.count), LIVE(geometry),
          ARRAY(INDICES));
}

static void probe_collider_def(uint32_t shape, uint32_t flags) {
    PROBE(sinew_collider_create(a.live.solver, a.def, a.out), LIVE(solver), collider_def(shape, flags), OUT);
    PROBE(sinew_collider_set_def(a.live.collider, a.def), LIVE(collider), collider_def(shape, flags));
}

static void probe_colliders(void) {
    for (uint32_t shape = 0; shape <= SINEW_SHAPE_GEOMETRY; shape++) probe_collider_def(shape, 0);
    probe_collider_def(SINEW_SHAPE_SPHERE, SINEW_COLLIDER_TRIGGER);
    probe_collider_def(SINEW_SHAPE_BOX, SINEW_COLLIDER_ZONE);
    PROBE(sinew_collider_move_vertices(a.skin, a.in, a.stride, a.length), new_vertices());
    PROBE(sinew_collider_destroy(a.live.collider), LIVE(collider));
}

static void probe_attachments(void) {
    PROBE(sinew_attachment_create(a.def, a.out), attachment_def(), OUT);
    PROBE(sinew_stitch_create(a.def, a.out), stitch_def(), OUT);
    PROBE(sinew_attachment_destroy(a.live.attachment), LIVE(attachment));
    PROBE(sinew_attachment_get_force(a.live.attachment, a.out), LIVE(attachment), OUT);
}

void probe_world(void) {
    probe_bodies();
    probe_geometries();
    probe_colliders();
    probe_attachments();
}
