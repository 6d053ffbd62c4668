assert np.bincount([sum(term) for term in menu]).tolist() == [1, 3, 6, 10, 15]
assert chi2.sf(drop, 1) < 0.001
assert search.trace["term"][1] == "x^4" and abs(search.trace["chi2"][1] - drop) < 0.01
assert forward == powers[:1] and backward == powers[:3]

# The dummy serves decide the front of the box, and little else.
lowest, highest = front.min(), front.max()
if is_sample():
    assert 0.05 < lowest["No dummies"] < lowest["Average dummies"] - 0.1
    assert highest["No dummies"] < 0.98
else:
    assert highest["No dummies"] > 0.995
assert lowest["Average dummies"] > 0.3 and highest["Average dummies"] < 0.97
assert front["Lost dummies"].mean() < 0.25 and lowest["Lost dummies"] < 0.01
assert all(0 <= cost.value < 0.01 for cost in costs.values())
assert all(np.abs(p - held_out["Average dummies"]).mean() < 0.025 for p in held_out.values())
assert is_sample() or (men["y"] < 2.5).any()

assert len(model.fits_) == 4 and 5 < len(box.terms) < 35
supported = grid.query("nearby >= 100").groupby("serve")["p"]
assert supported.mean()[2] < supported.mean()[1] and supported.std()[2] < supported.std()[1]
wall, shoulder, floor = model.probability([0.05, 0.55, 2.0], 5.2, serve=1, side="deuce")
assert wall - shoulder > shoulder - floor > 0
at_strips = strips.assign(y=5.2, serve=1, side="deuce")
misses = [np.abs(m.predict(at_strips) - strips["won"]).mean() for m in (model, parabola)]
assert misses[0] < 0.7 * misses[1] and (4, 0, 0) in box.terms
assert typical[1] < typical[2] < 0.04

assert np.mean(survivors) > 3
assert losses.idxmin() == 4 and fourth.high < 0
assert error < 0.02
assert len(disputed) >= 2 and apart < 0.04
assert near_line > middle + 0.05 and any("up to order" in note for note in small.notes_)
