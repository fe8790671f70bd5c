# input: 1900
# input: 2000
# input: 2024
# input: 2023
year = int(input("Year"))
print(year % (400 if year % 100 == 0 else 4) == 0)
