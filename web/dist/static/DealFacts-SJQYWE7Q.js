import{a as o}from"/static/chunk-6GY7K22P.js";import"/static/chunk-VPV4X43F.js";import"/static/chunk-WIXDXUSR.js";export{o as DealFacts};
