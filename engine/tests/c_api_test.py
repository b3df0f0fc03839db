"""The shared library through ctypes. Its path is the one argument."""

import ctypes as c
import sys
import unittest

hullwalk = c.CDLL(sys.argv.pop(1))
hullwalk.hullwalk_describe.restype = c.c_char_p
CELL = 65536


def struct(**fields):
    return type("Struct", (c.Structure,), {"_fields_": list(fields.items())})


Point = struct(x=c.c_int32, y=c.c_int32)
Cells = struct(x0=c.c_int32, y0=c.c_int32, x1=c.c_int32, y1=c.c_int32)
Id = struct(slot=c.c_uint32, generation=c.c_uint32)
Query = struct(start=Point, goal=Point, radius=c.c_int32, movement=c.c_uint32, range=c.c_int32,
               came_from=Point, goal_corner=Point, has_came_from=c.c_bool, has_goal_corner=c.c_bool)
Path = struct(status=c.c_int32, points=c.POINTER(Point), point_count=c.c_size_t, work=c.c_uint64)
Delivery = struct(ticket=Id, path=Path)
Unit = struct(position=Point, radius=c.c_int32, speed=c.c_int32, movement=c.c_uint32)


class Refused(Exception):
    pass


def call(name, *arguments):
    error = getattr(hullwalk, "hullwalk_" + name)(*arguments)
    if error:
        raise Refused(hullwalk.hullwalk_describe(error).decode())


def get(kind, name, *arguments):
    result = kind()
    call(name, *arguments, c.byref(result))
    return result


def cells_of(path):
    return [(point.x / CELL, point.y / CELL) for point in path.points[:path.point_count]]


class FromPython(unittest.TestCase):
    QUERY = Query(Point(5 * CELL, 5 * CELL), Point(35 * CELL, 5 * CELL), CELL // 4)
    PATH = [(5, 5), (19.75, 10.25), (22.25, 10.25), (35, 5)]

    def make(self, kind, *arguments):
        thing = get(c.c_void_p, kind + "_create", *arguments)
        self.addCleanup(getattr(hullwalk, f"hullwalk_{kind}_destroy"), thing)
        return thing

    def setUp(self):
        self.world = self.make("world", 40, 20)
        call("world_block", self.world, Cells(20, 0, 22, 10))

    def test_a_path(self):
        path = get(Path, "find_path", self.make("finder", self.world), c.byref(self.QUERY), None)
        self.assertEqual(cells_of(path), self.PATH)

    def test_the_queue(self):
        queue = self.make("queue", self.world, None)
        get(Id, "queue_submit", queue, c.byref(self.QUERY), None, 0)
        deliveries = c.POINTER(Delivery)()
        self.assertEqual(get(c.c_size_t, "queue_tick", queue, c.byref(deliveries)).value, 1)
        self.assertEqual(cells_of(deliveries[0].path), self.PATH)

    def test_a_save(self):
        crowd = self.make("crowd", self.world, None, None)
        unit = get(Id, "crowd_add_unit", crowd, c.byref(Unit(self.QUERY.start)))
        call("crowd_order", crowd, c.byref(unit), c.c_size_t(1), self.QUERY.goal, 0)
        call("crowd_tick", crowd)
        address = c.c_void_p()
        size = get(c.c_size_t, "crowd_save", crowd, c.byref(address))
        saved = c.string_at(address, size.value)
        loaded = get(c.c_void_p, "crowd_load", self.world, saved, size, None)
        self.addCleanup(hullwalk.hullwalk_crowd_destroy, loaded)
        self.assertEqual(*(get(c.c_uint64, "crowd_hash", one).value for one in (crowd, loaded)))
        with self.assertRaisesRegex(Refused, "damaged"):
            get(c.c_void_p, "crowd_load", self.world, saved[::-1], size, None)

    def test_refusals(self):
        for cause, arguments in {"null": ("world_block", None, Cells(0, 0, 1, 1)),
                                 "x0 < x1": ("world_clear", self.world, Cells(2, 0, 1, 1)),
                                 "names nothing": ("world_remove_rect", self.world, Id(0, 1)),
                                 "from 0 to 64": ("world_prepare", self.world, -1, 0)}.items():
            with self.assertRaisesRegex(Refused, cause):
                call(*arguments)


unittest.main()
