import{a as o}from"/static/chunk-7MA5GCFY.js";import"/static/chunk-JI5K27OV.js";export{o as DealFacts};
