points = sorted((i * 0.25, (i * 37 % 100) / 8) for i in range(400))
near = 0
for x1, y1 in points:
    for x2, y2 in points:
        if (x1 - x2) ** 2 + (y1 - y2) * (y1 - y2) < 30.5:
            near += 1
print(near)
