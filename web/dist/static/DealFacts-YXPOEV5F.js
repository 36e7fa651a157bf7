import{a as o}from"/static/chunk-GM6HW4TZ.js";import"/static/chunk-45YOSN7A.js";export{o as DealFacts};
