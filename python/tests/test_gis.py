"""The command's rasters, against rasterio in both directions and against scikit-image."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
import rasterio
from rasterio.transform import Affine, xy
from skimage.graph import MCP_Geometric

pytestmark = pytest.mark.skipif("RUNEPATH" not in os.environ, reason="needs the command")

PLACE = Affine(30, 0, 500_000, 0, -20, 4_180_000)
SHAPE = (45, 70)
SOURCE = (5, 3)


def terrain(dtype="float32"):
    """Costs with gaps in them, and one whole tile of gaps."""
    rng = np.random.default_rng(1)
    gaps = rng.random(SHAPE) < 0.2
    gaps[16:32, 16:32] = True
    gaps[SOURCE] = False
    return np.ma.array(rng.uniform(1, 100, SHAPE).astype(dtype), mask=gaps)


def save(path, costs, *, nodata=120, count=1, tags=None, **profile):
    profile = {"crs": "EPSG:32610", "transform": PLACE, "nodata": nodata, **profile}
    height, width = costs.shape
    with rasterio.open(
        path, "w", width=width, height=height, count=count, dtype=costs.dtype, **profile
    ) as file:
        file.update_tags(**(tags or {}))
        file.write(np.ma.filled(costs, 1 if nodata is None else nodata), 1)
        if nodata is None:
            file.write_mask(~np.ma.getmaskarray(costs))
    return path


def runepath(*arguments, code=0):
    command = [os.environ["RUNEPATH"], *map(str, arguments)]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == code, ran.stderr
    return ran


def peer(costs, source=SOURCE, sampling=(20, 30)):
    costs = costs.astype(float).filled(np.inf)
    return MCP_Geometric(costs, sampling=sampling).find_costs([source])[0]


def check_field(path, costs, ending="tif", sampling=(20, 30)):
    """From a point on the source, the field is the peer's and lies where the costs do."""
    out = path.with_name(f"field.{ending}")
    with rasterio.open(path) as given:
        point = "@{},{}".format(*given.xy(*SOURCE))
        runepath("field", path, "--from", point, "--out", out)
        with rasterio.Env(AAIGRID_DATATYPE="Float64"), rasterio.open(out) as written:
            assert written.transform.almost_equals(given.transform)
            field = written.read(1, masked=True).astype(float).filled(np.inf)
            np.testing.assert_allclose(field, peer(costs, sampling=sampling), rtol=1e-9)
            return given.crs, written.crs


TILES = {"tiled": True, "blockxsize": 16, "blockysize": 16}


@pytest.mark.parametrize(
    "profile",
    [
        {},
        {"compress": "lzw", "blockysize": 7},
        {"compress": "lzw", "predictor": 2, **TILES},
        {"compress": "deflate", "predictor": 3, **TILES},
        {"compress": "zstd", "predictor": 3, "endianness": "big"},
        {"compress": "packbits", "bigtiff": "yes"},
        {"compress": "lerc"},
        {"driver": "COG", "blocksize": 32},
        {"sparse_ok": True, **TILES},
        {"count": 3, "interleave": "pixel", "compress": "deflate", "predictor": 3},
        {"count": 2, "interleave": "band", **TILES},
        {"nodata": np.nan},
        {"nodata": float(np.finfo("float32").min)},
        {"nodata": None},
        {"tags": {"AREA_OR_POINT": "Point"}},
        {"transform": Affine(30, 0, 500_000, 0, 20, 4_180_000)},
        {"transform": Affine(24, 12, 500_000, 18, -16, 4_180_000)},
        {"crs": "+proj=aea +lat_1=30 +lat_2=45 +lon_0=-100 +datum=WGS84"},
    ],
    ids=str,
)
def test_geotiffs_as_gdal_writes_them(tmp_path, profile):
    given, written = check_field(save(tmp_path / "a.tif", terrain(), **profile), terrain())
    assert written == given


@pytest.mark.parametrize("dtype", [f"{sign}{size}" for sign in "iu" for size in "1248"] + ["f8"])
def test_every_number_type(tmp_path, dtype):
    costs = terrain(dtype)
    check_field(save(tmp_path / "a.tif", costs, compress="lzw", predictor=2), costs)


def test_a_colour_table_is_ignored_and_a_scale_is_not(tmp_path):
    costs = terrain("uint8")
    path = save(tmp_path / "a.tif", costs, photometric="palette")
    with rasterio.open(path, "r+") as file:
        file.write_colormap(1, {1: (255, 0, 0)})
        file.scales, file.offsets = [0.5], [2]
    check_field(path, costs * 0.5 + 2)


@pytest.mark.parametrize("ending", ["asc", "tif"])
def test_ascii_grids_keep_their_place_and_system(tmp_path, ending):
    costs = terrain("int32")
    given, written = check_field(save(tmp_path / "a.asc", costs, driver="AAIGrid"), costs, ending)
    assert written.to_epsg() == given.to_epsg() == 32610


@pytest.mark.parametrize(("name", "driver"), [("a.tif", "GTiff"), ("a.asc", "AAIGrid")])
def test_degrees_need_a_cell_size(tmp_path, name, driver):
    place = Affine(0.5, 0, -120, 0, -0.5, 40)
    path = save(tmp_path / name, terrain("int32"), crs="EPSG:4326", transform=place, driver=driver)
    assert "in degrees" in runepath("field", path, "--from", "3,5", code=2).stderr
    (rules := tmp_path / "rules.toml").write_text("cell_size = [30, 20]")
    ran = runepath("field", path, "--from", "3,5", "--rules", rules, "--json")
    field = np.array(json.loads(ran.stdout)["cost"], dtype=float)
    np.testing.assert_allclose(np.nan_to_num(field, nan=np.inf), peer(terrain("int32")))


def test_a_route_runs_through_the_centres_of_its_cells(tmp_path):
    path, out = save(tmp_path / "a.tif", terrain()), tmp_path / "route.geojson"
    ran = runepath("route", path, "--from", "3,5", "--to", "69,44", "--out", out, "--json")
    route, saved = json.loads(ran.stdout), json.loads(out.read_text())
    centres = [xy(PLACE, cell["y"], cell["x"]) for cell in [route["start"], *route["moves"]]]
    (feature,) = saved["features"]
    np.testing.assert_array_equal(feature["geometry"]["coordinates"], centres)
    assert feature["properties"]["cost"] == pytest.approx(peer(terrain())[44, 69])
    assert saved["crs"]["properties"]["name"] == "urn:ogc:def:crs:EPSG::32610"


@pytest.mark.parametrize("dtype", ["<f4", ">f8", "<f2", ">i2", "u1", "u8", "?"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_arrays_as_numpy_saves_them(tmp_path, dtype, order):
    costs = np.array([[1, 0, 1], [1, 1, 1]] if dtype == "?" else [[1, 0, 3], [4, 5, 6]], dtype)
    np.save(tmp_path / "a.npy", np.asarray(costs, order=order))
    ran = runepath("route", tmp_path / "a.npy", "--from=0,0", "--to=2,0", "--walls=0", "--json")
    assert json.loads(ran.stdout)["cost"] == (4 if dtype == "?" else 18)


def test_the_manuals_corridor_holds_the_route(tmp_path, monkeypatch):
    page, cost = Path("docs/terrain.md").read_text(), Path("examples/terrain/cost.asc").resolve()
    monkeypatch.chdir(tmp_path)
    runepath("field", cost, "--from", "0,7", "--out", "from-camp.tif")
    runepath("field", cost, "--to", "19,7", "--out", "to-mine.tif")
    exec(page.split("```python")[1].split("```")[0], {})
    route = json.loads(runepath("route", cost, "--from", "0,7", "--to", "19,7", "--json").stdout)
    with rasterio.open("corridor.tif") as file:
        corridor = file.read(1) == 1
    assert all(corridor[move["y"], move["x"]] for move in route["moves"])
    assert corridor.mean() < 0.5
