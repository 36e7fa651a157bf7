import{a as o}from"/static/chunk-NJCKDIT5.js";import"/static/chunk-34Q5GPHS.js";import"/static/chunk-B6MXSWU2.js";export{o as DealFacts};
