"""Judges a picture of the starter's grid. A broken shader reports nothing, so the checks look at pixels.

python packaging/frames.py FRAME.png [REFERENCE.png]
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from panda3d.core import ATS_none, Filename, Texture
from toolbox import stop

Pixels = NDArray[np.int16]

LEAST_COLOURS = 150  # of 4,096
DIFFERENT = 40  # of 255, in any channel
MOST_DIFFERENT_SHARE = 0.01


def read(path: Path) -> Pixels:
    Texture.set_textures_power_2(ATS_none)  # or the picture would shrink to a power of two
    texture = Texture()
    if not texture.read(Filename.from_os_specific(str(path))):
        stop(f"{path}: not a picture", 1)
    pixels = np.frombuffer(texture.get_ram_image_as("RGB").get_data(), np.uint8)
    return pixels.reshape(texture.get_y_size(), texture.get_x_size(), 3)[::-1].astype(np.int16)


def share(mask: NDArray[np.bool_], across: tuple[float, float], down: tuple[float, float]) -> float:
    height, width = mask.shape
    return float(
        mask[int(down[0] * height) : int(down[1] * height), int(across[0] * width) : int(across[1] * width)].mean()
    )


def faults(pixels: Pixels) -> list[str]:
    red, green, blue = pixels.transpose(2, 0, 1)
    darkest, brightest = pixels.min(axis=2), pixels.max(axis=2)
    colours = np.unique(red // 16 * 256 + green // 16 * 16 + blue // 16)
    seen = {
        "enough colours": len(colours) >= LEAST_COLOURS,
        "the sky": share((blue > 150) & (blue > red + 15) & (green > red), (0.2, 0.8), (0, 0.2)) > 0.25,
        "asphalt": share((brightest - darkest < 35) & (darkest > 35) & (brightest < 140), (0, 1), (0.6, 1)) > 0.25,
        "the player's car": share((red > 1.6 * green) & (green > 1.4 * blue) & (red > 110), (0.4, 0.6), (0.5, 0.9))
        > 0.04,
        "the HUD's yellow badge": share((red > 240) & (green > 180) & (blue < 60), (0, 0.2), (0, 0.2)) > 0.05,
    }
    return [f"it lacks {what}" for what, is_there in seen.items() if not is_there]


def differences(pixels: Pixels, reference: Pixels) -> list[str]:
    if pixels.shape != reference.shape:
        return ["it is not the size of the reference"]
    different = float((np.abs(pixels - reference).max(axis=2) > DIFFERENT).mean())
    print(f"{different:.3%} of its pixels differ from the reference")
    return ["it is not the same picture as the reference"] if different > MOST_DIFFERENT_SHARE else []


if __name__ == "__main__":
    frame, *references = (read(Path(name)) for name in sys.argv[1:])
    found = faults(frame) + [fault for reference in references for fault in differences(frame, reference)]
    if found:
        stop(f"{sys.argv[1]}: {'; '.join(found)}", 1)
