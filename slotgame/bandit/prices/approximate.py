"""What a pull teaches in any hall, at any records and any number of pulls left."""

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.prices.curves import AT_INDEX, curves_at
from slotgame.bandit.prices.shapes import machine_shapes
from slotgame.bandit.prices.slices import CACHED_CELLS, slices
from slotgame.bandit.prices.whittle import whittle_integral
from slotgame.bandit.tally import Tally

_TAIL = 3.0  # units below its mean, where a machine's mean all but never ends up
import os
_SURE_PAYOUTS = int(os.environ.get("SP",24))  # in each game's grid


def _grid(mean: Floats, index: Floats, unit: Floats) -> Floats:
    """(games, λ): sure payouts from the highest lower limit of any machine to the highest index.

    Every machine that matters reaches down to that limit. A spacing that grows with the distance
    from it thus resolves them all, however much their widths differ.
    """
    lowest = mean - _TAIL * unit
    low = lowest.max(axis=0)
    width = np.where(index > low, index - lowest, np.inf).min(axis=0)
    steps = np.linspace(0, 1, _SURE_PAYOUTS) * np.arcsinh((index.max(axis=0) - low) / width)
    grid: Floats = low + width * np.sinh(steps)
    return grid


def approximate_teaches(hall: Hall, tally: Tally, left: Ints) -> Floats:
    """(machines, games), with at least two pulls left."""
    shapes, unit = machine_shapes(hall, tally, left)
    d=(shapes[1]-shapes[0])[...,:AT_INDEX+1]
    shapes[0,...,:AT_INDEX+1]+=float(os.environ.get("AL",0))*((left-2)/left)[:,None]*(d-d[...,-1:])
    mean, unit = hall.belief(tally).mean[..., None], unit[..., None]
    grid = _grid(mean, mean + unit * shapes[0, ..., AT_INDEX, None], unit)
    teaches = np.empty(tally.pulls.shape)
    for games in slices(len(teaches), len(left), CACHED_CELLS):
        curves = curves_at(grid[games], shapes[:, :, games], mean[:, games], unit[:, games])
        teaches[:, games] = whittle_integral(grid[games], *curves)
        V=os.environ.get("V")
        if V:
            option,lesson=curves; G=grid[games]; sh=shapes[:,:,games,AT_INDEX,None]
            index=mean[:,games]+unit[:,games]*sh[0]
            below=(np.diff(option)/np.diff(G)).clip(1e-30,1); ob=below.prod(0)/below
            ind=((index-G[:,:-1])/np.diff(G)).clip(0,1)
            fac=((left[games]-2)/left[games])
            if V in "abcd":
                e=np.where(G<=index+1e-9,lesson-option,lesson*(1-sh[0]/(sh[1]+1e-30)).clip(0) if V in "bd" else 0)
                own=-np.diff(e)*ob
                teaches[:,games]+=fac*(ind*(own.sum(0)-(own if V in 'ab' else np.take_along_axis(own,index.argmax(0)[None],0)))).sum(-1)
            else:
                L=teaches[:,games]
                teaches[:,games]+=fac*float(V)*L*(ob*(1-ob)*np.diff(G)).sum(-1)/(unit[:,games,0]*.25+(ob*(1-ob)*np.diff(G)).sum(-1))
    return teaches
