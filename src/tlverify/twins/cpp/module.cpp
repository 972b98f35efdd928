// Makes the twins the Python module `tlverify.twins._compiled`. They run without the GIL, except to call `tick`.
#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "chains.hpp"
#include "cubes.hpp"
#include "grids.hpp"
#include "levels.hpp"
#include "shapes.hpp"
#include "trees.hpp"

namespace py = pybind11;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

// A set arrives as the bytes of its integer, lowest first, in whole words.
template <> struct py::detail::type_caster<Bits> {
    PYBIND11_TYPE_CASTER(Bits, const_name("bytes"));

    bool load(handle source, bool) {
        if (!py::isinstance<py::bytes>(source)) return false;
        const std::string_view bytes = py::reinterpret_borrow<py::bytes>(source);
        value = Bits(words_for(8 * bytes.size()));
        for (std::size_t i = 0; i < bytes.size(); i++) value[int(i / 8)] |= Word(std::uint8_t(bytes[i])) << 8 * (i % 8);
        return true;
    }
};

template <class Walk, class... Arguments> void define_walk(py::module_& module, const char* name) {
    auto finds = [](Walk& walk, const Numbers& prefix, const Numbers& others, const Tick& tick) {
        Clock clock(tick);
        return walk.finds(prefix, others, clock);
    };
    py::class_<Walk>(module, name, py::module_local()).def(py::init<Arguments...>()).def("finds", finds, WithoutGil());
}

template <class Record, class... Fields> void define_record(py::module_& module, const char* name) {
    py::class_<Record>(module, name, py::module_local()).def(py::init<Fields...>());
}

PYBIND11_MODULE(_compiled, module) {
#if defined(__POPCNT__) && !defined(_MSC_VER)
    if (!__builtin_cpu_supports("popcnt")) throw py::import_error("this processor cannot count the ones of a word");
#endif
    using Columns = std::vector<Column>;
    module.attr("MOST_LABELS") = MOST_LABELS;
    module.def("strain_memos", [](bool strained) { memos_strained = strained; });
    define_walk<CubeWalk, Bits, std::vector<Bits>, int>(module, "CubeWalk");
    define_walk<GridWalk, Bits, Columns, int, bool>(module, "GridWalk");
    define_walk<LevelWalk, Bits, Columns, int, bool, int, int>(module, "LevelWalk");
    define_walk<TreeWalk, Bits, Columns, int, bool>(module, "TreeWalk");
    define_walk<ChainWalk, Bits, Columns, int, int, int, int>(module, "ChainWalk");
    define_record<ShapeColumn, Column, Bits>(module, "ShapeColumn");
    define_record<Slot, Numbers, Numbers, Numbers, Numbers, Numbers>(module, "Slot");
    define_record<Cluster, std::vector<Slot>, bool>(module, "Cluster");
    define_record<Step, bool, bool, Numbers, Numbers, Numbers, Numbers, std::vector<Cluster>>(module, "Step");
    define_walk<ShapeWalk, Bits, std::vector<ShapeColumn>, std::vector<Step>>(module, "ShapeWalk");
}
