import{a as o}from"/static/chunk-6F54DAQV.js";import"/static/chunk-B4PXXFIU.js";import"/static/chunk-6G7U5YYH.js";export{o as DealFacts};
