Bonus = 10
