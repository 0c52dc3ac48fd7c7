const arcade = require('j5-arcade');

require('./lights.cjs')(arcade, arcade.five);
